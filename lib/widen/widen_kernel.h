#pragma once

#include "widen/layout.h"

// Adds the OpenCL C of the kernel with lanes that stands for this entry point: see base/tiles.h. A failure's
// message is the reason why there can be none. `gains` is set if lanes are likely to be worth it.
bool widen_kernel(const Layouts *layouts, uint32_t function, const char *name, int lanes, GString *text,
                  bool *gains, Error *error);
