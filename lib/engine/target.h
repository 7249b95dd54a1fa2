// What a canvas's rows are wanted as.
#pragma once

#include "image/image.h"

// All but the first need a device that copies its pixels.
typedef enum {
    FORM_ROWS,
    FORM_PNG, // filtered and deflated
    FORM_EXR, // likewise, in OpenEXR's ZIP blocks
    FORM_YUV, // the planes of a video frame
} RowForm;

typedef struct {
    Scalar type; // SCALAR_U8, SCALAR_U16 or SCALAR_F32; for FORM_EXR also SCALAR_F16
    int channels;
    Tone tone;
    RowForm form;
    int width, height; // of the whole picture, or of the video's frame; unless the form is FORM_ROWS
} Target;

static inline bool form_is_coded(RowForm form) {
    return form == FORM_PNG || form == FORM_EXR;
}

static inline size_t target_row_bytes(const Target *target, int width) {
    return (size_t)width * (size_t)target->channels * scalars[target->type].bytes;
}
