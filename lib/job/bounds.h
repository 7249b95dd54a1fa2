// What a kernel's code shows of the work-items that would pad its range. Only the usual ways of writing are
// recognised: any other kernel gets an exact range or, if it cannot have one, a warning.
#pragma once

#include "job/plan.h"

// Sets the step's Traits.checked_axes, and Binding.own_elements of its writable pointers.
void bounds_study(const Plan *plan, const Outline *outline, Step *step);

// How many elements of the pointer a work-item has to itself, if every use of it is like `out[i]`,
// `out[3 * i + 1]` or `vstore3(colour, i, out)` with i the global id; else 0.
size_t bounds_own_elements(const Outline *outline, const char *kernel, const char *pointer);
