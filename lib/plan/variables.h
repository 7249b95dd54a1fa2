// Variables of the program's own, as in `global int counter;`. They last as long as the driver keeps the
// program loaded.
#pragma once

#include "options/picture.h"
#include "source/outline.h"

typedef struct {
    bool outside; // any function
    bool inside;  // one, as a static
} Variables;

// Inside an #if, which may be a host's part of a shared header, a declaration counts only if it says `global`
// or the job asks for OpenCL C 2.0 or later.
Variables variables_of(const Outline *outline, const PictureOptions *options);

static inline bool variables_exist(Variables variables) {
    return variables.outside || variables.inside;
}
