// A buffer on the device with page-locked host memory to read it into, several times faster than into any
// other. Pinning is slow, so a device keeps a few of these for its next job.
#pragma once

#include "cl/memory.h"

typedef struct Pinned Pinned;

// Makes *pinned, which may be NULL, one that is at least this large, holding anything.
bool pinned_reserve(Pinned **pinned, Device *device, size_t bytes, Error *error);

// Accepts NULL.
void pinned_give_back(Pinned *pinned);

Memory *pinned_buffer(Pinned *pinned);

// Starts to read the buffer's first bytes once all that is enqueued is done, on a queue of its own.
bool pinned_start_read(Pinned *pinned, size_t bytes, Error *error);

// The same for a part of another buffer.
bool pinned_start_read_of(Pinned *pinned, Memory *buffer, size_t offset, size_t bytes, Error *error);

// The same for a few bytes, on the kernels' own queue, where it holds up no other transfer.
bool pinned_start_read_in_turn(Pinned *pinned, size_t bytes, Error *error);

// Waits for that read, on any thread, and returns the bytes.
void *pinned_wait(Pinned *pinned, Error *error);

// Reads a part of a buffer that no kernel is writing any more, on any thread, and returns the bytes.
void *pinned_fetch(Pinned *pinned, Memory *buffer, size_t offset, size_t bytes, Error *error);
