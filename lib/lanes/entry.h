// The function with lanes that a kernel calls.
#pragma once

#include <stdbool.h>

// What is found out about a kernel in OpenCL C.
typedef struct {
    bool refills; // so one work-item is to do all of its group's: see refill.h
    bool is_likely_to_gain;
} LanesKernel;

typedef struct {
    const char *prefix; // of all names
    int lanes;          // 8 or 16
    // What the program's instructions refer to by name, as a declaration and as a call.
    const char *parameters, *arguments;
    LanesKernel *kernel; // NULL for a shader
} LanesEntry;
