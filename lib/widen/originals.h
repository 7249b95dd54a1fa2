// PoCL compiles every kernel of a program before it hands over the binary, even those that never run.
#pragma once

#include "source/outline.h"

// Defines what the shortened kernels call. A call keeps the compiler's warnings for the code behind it.
#define ORIGINALS_PRELUDE "static int runcl_has_twin(void) { return 1; }\n"

// A copy of the outlined text, in which each kernel that has a twin in `twins` returns at once.
GString *originals_shortened(const GString *text, const Outline *outline, const char *twins);
