// One tab as a whole fragment shader: the common tab and its own code, preprocessed, between the declarations
// that Shadertoy supplies and a main() that calls it.
#pragma once

#include "shader/dialect.h"
#include "shader/tabs.h"

// The inputs that the main() of the cube tab and of the sound tab take.
#define DIRECTION_INPUT "runcl_direction"
#define SAMPLE_INPUT "runcl_sample"

// The types of a trace's value are numbered 4 * scalar + components - 1, with these scalars.
#define TRACE_SCALARS "float", "int", "uint"

// Leaves the tab's join in the source, for its places. The text lacks only its #version. A failure adds to
// source->log.
bool surround_tab(const PictureOptions *options, Source *source, TabKind tab, guint first_trace,
                  Rewritten *into, Error *error);
