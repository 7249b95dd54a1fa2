// Variables of the program's own, as in `global int counter;`. They last as long as the driver keeps the
// program loaded.
#pragma once

#include "source/outline.h"

typedef struct {
    bool outside; // any function
    bool inside;  // one, as a static
} Variables;

Variables variables_of(const Outline *outline);

static inline bool variables_exist(Variables variables) {
    return variables.outside || variables.inside;
}
