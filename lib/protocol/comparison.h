// The payload of MESSAGE_COMPARISON: how one buffer of one frame compares with its reference.
#pragma once

#include "codec/field.h"

#include <stdint.h>

typedef struct {
    int expectation; // its index among the job's expected buffers
    int frame;
    char misfit[1024]; // "cause; cure", if the reference has another shape or other fields; else empty

    uint64_t values, differing;
    bool has_floats;
    double tolerance;          // for those
    double largest_difference; // infinite if a NaN or an infinity does not match

    // Of the first value that differs:
    Shape index;      // in the buffer as --save writes it
    char field[1024]; // empty unless the buffer holds structs
    char value[NUMBER_TEXT_BYTES], expected[NUMBER_TEXT_BYTES];
} BufferComparison;

static inline bool buffer_comparison_passed(const BufferComparison *comparison) {
    return !*comparison->misfit && comparison->differing == 0;
}
