// Memory whose size the user decides. Small allocations use GLib, which aborts when it runs out.
#pragma once

#include "base/error.h"

// Zeroed, page-aligned, writable memory that costs nothing until it is touched. An inaccessible zone
// lies on each side, so a kernel on a CPU device that strays crashes instead of corrupting the heap.
GBytes *pages_new(size_t bytes, Error *error);

// Memory that another process can map through *fd, which the caller closes.
GBytes *pages_new_shared(size_t bytes, int *fd, Error *error);

// The same memory, in that other process.
GBytes *pages_map_shared(int fd, size_t bytes, Error *error);

// A private, writable view of the first `bytes` of an open file.
GBytes *pages_map(int fd, size_t bytes, Error *error);

static inline void *pages_data(GBytes *pages) {
    return (void *)g_bytes_get_data(pages, NULL);
}

static inline size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}
