// PoCL compiles every kernel of a program before it hands over the binary, even those that never run.
#pragma once

#include "source/outline.h"
#include "widen/widen.h"

// Defines what the shortened kernels call. A call keeps the compiler's warnings for the code behind it.
#define ORIGINALS_PRELUDE "static int runcl_has_twin(void) { return 1; }\n"

// A copy of the outlined text, in which the kernels that have a twin with lanes return at once.
GString *originals_shortened(const GString *text, const Outline *outline, const Widened *widened);
