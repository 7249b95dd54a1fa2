#pragma once

#include "widen/layout.h"

// Adds the OpenCL C of the kernel with lanes that stands for this entry point: see base/tiles.h. A failure's
// message is the reason why there can be none.
bool widen_kernel(const Layouts *layouts, uint32_t function, const char *name, int lanes, GString *text,
                  Error *error);
