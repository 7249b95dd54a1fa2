// Buffers and images on a device. Reads, writes and maps wait; everything else is only enqueued.
#pragma once

#include "base/extent.h"
#include "base/hash.h"
#include "cl/device.h"
#include "cl/texel.h"

// A zeroed buffer. A guard zone follows it, for memory_guard_is_intact().
Memory *buffer_new(Device *device, size_t bytes, Error *error);

// A buffer of `bytes` that starts with `content` and goes on with zeros. Where it can, a CPU device uses the
// content's own pages; `writable` rules that out.
Memory *buffer_from(Device *device, GBytes *content, size_t bytes, bool writable, Error *error);

// Zeroed if `content` is NULL. As for buffers, a CPU device may go on using the content's pages.
Memory *image_memory_new(Device *device, TexelFormat format, Extent extent, bool is_3d, GBytes *content,
                         Error *error);

// Accepts NULL.
void memory_free(Memory *memory);

size_t memory_bytes(const Memory *memory);
bool memory_zero(Memory *memory, Error *error);
bool memory_zero_start(Memory *buffer, size_t bytes, Error *error);

// From the start; an image is written and read whole.
bool memory_write(Memory *memory, Span content, Error *error);
bool memory_read(Memory *memory, void *to, size_t bytes, Error *error);

// Of a buffer.
bool memory_write_at(Memory *buffer, size_t offset, Span content, Error *error);
bool memory_read_at(Memory *buffer, size_t offset, void *to, size_t bytes, Error *error);

// Between an image and a buffer that holds the same texels, either way; or as much as fits between two
// buffers.
bool memory_copy(Memory *from, Memory *to, Error *error);

// From a place in one buffer to the start of another.
bool memory_copy_part(Memory *from, size_t offset, Memory *to, size_t bytes, Error *error);

// For reading a buffer, at no cost on a CPU device.
void *memory_map(Memory *memory, Error *error);
bool memory_unmap(Memory *memory, void *mapped, Error *error);

// Sets *intact to whether nothing has written just past the end.
bool memory_guard_is_intact(Memory *memory, bool *intact, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Memory, memory_free)
