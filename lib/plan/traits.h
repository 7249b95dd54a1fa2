// What a kernel's code, with all the functions that it reaches, asks of its launch.
#pragma once

#include "source/outline.h"

typedef enum { TEXELS_FLOAT, TEXELS_UNSIGNED, TEXELS_SIGNED } Texels;

enum { AXIS_X = 1, AXIS_Y = 2, AXES_BOTH = AXIS_X | AXIS_Y };

typedef struct {
    int dimensions;        // 1 + the highest that it asks for
    int unknown_axis_line; // see axes.h
    bool sees_range;       // it would notice being launched in slices
    bool uses_groups;      // it would notice the size of its work-group
    bool numbers_groups, asks_group_size;
    bool has_local_array; // or a local pointer
    bool uses_atomics, prints;
    // From its arguments, filled in by the plan:
    bool writes_image;     // for which there is no padding
    bool is_told_size;     // an argument tells it where its range ends
    unsigned checked_axes; // along which it compares its position with such an argument
} Traits;

Traits traits_of(const Outline *outline, const char *kernel);

// Whether the kernel's code looks at an argument that it takes by value.
bool traits_read_value(const Outline *outline, const char *kernel, const char *argument);

// Which of read_imagef, read_imageui and read_imagei, or of their write_ twins, the kernel uses on an image.
Texels traits_texels(const Outline *outline, const char *kernel, const char *image, bool written);
