// What a kernel's code shows of the work-items that would pad its range. Only the usual ways of writing are
// recognised: any other kernel gets an exact range or, if it cannot have one, a warning.
#pragma once

#include "plan/traits.h"

// An argument of a kernel, and the axes of the range whose size it holds, if any.
typedef struct {
    const char *name;
    unsigned axes;
} SizeArgument;

// The axes along which the kernel compares its position with the size of its range.
unsigned bounds_checked_axes(const Outline *outline, const char *kernel, int dimensions,
                             const SizeArgument *arguments, int argument_count);

// How many elements of the pointer a work-item has to itself, if every use of it is like `out[i]`,
// `out[3 * i + 1]` or `vstore3(colour, i, out)` with i the global id; else 0.
size_t bounds_own_elements(const Outline *outline, const char *kernel, const char *pointer);
