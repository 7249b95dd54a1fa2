// Puts the tabs' code together with all that it needs, as one OpenCL program.
#pragma once

#include "shader/kernel.h"

// One TRACE() of any tab.
typedef struct {
    char *expression;
    Place place;
} PlacedTrace;

// Sets the source's text and its appendix. `tabs` is of TabCode, and `traces` of PlacedTrace.
bool program_assemble(const PictureOptions *options, ShaderTarget target, const GArray *tabs,
                      const GArray *traces, Source *source, Error *error);
