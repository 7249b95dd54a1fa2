// The text of kernels/shader/ and kernels/lanes/, which generated code calls.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Comes first, and once.
void library_add_common(bool is_gpu, bool has_shuffles, GString *text);

// The functions for 1, 4, 8 or 16 lanes. Those for 8 and 16 need those for 1 before them.
void library_add_functions(int lanes, bool has_samplers, GString *text);
