// Variables of the program's own, as in `global int counter;`. They last as long as the driver keeps the
// program loaded.
#pragma once

#include "job/outline.h"

// Whether any branch of the source declares one, outside a function or as a static inside one.
bool outline_has_variables(const Outline *outline);
