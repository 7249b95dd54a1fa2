// The size of something with up to three axes.
#pragma once

#include <glib.h>
#include <stdbool.h>

// An axis that was not given is 0.
typedef struct {
    size_t axes[3];
} Extent;

static inline size_t extent_count(Extent extent) {
    return extent.axes[0] * MAX(extent.axes[1], 1) * MAX(extent.axes[2], 1);
}

static inline bool extent_equal(Extent a, Extent b) {
    return a.axes[0] == b.axes[0] && MAX(a.axes[1], 1) == MAX(b.axes[1], 1) &&
           MAX(a.axes[2], 1) == MAX(b.axes[2], 1);
}
