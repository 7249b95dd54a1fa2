// For the files that write OpenCL C.
#pragma once

#include <glib.h>

#define ADD(text, ...) g_string_append_printf(text, __VA_ARGS__)
