// Whether a kernel's code reads and writes through a pointer that is not const.
#pragma once

#include "source/outline.h"

// Each is true unless the code shows otherwise.
typedef struct {
    bool reads, writes;
} Access;

// `may_hold_arrays` tells that the elements are structs, whose field could itself serve as a pointer.
Access access_of(const Outline *outline, const char *kernel, const char *pointer, bool may_hold_arrays);
