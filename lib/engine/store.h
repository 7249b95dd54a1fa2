// The device memory behind one resource of a plan.
#pragma once

#include "engine/input.h"

// The same elements as a buffer, as an image, or as both. One is copied to the other only when it is needed.
typedef struct {
    Memory *buffer, *image;
    Memory *stale; // one of the two, or NULL
} Contents;

// It borrows nothing, so that a later renderer can take it over.
typedef struct {
    char *key;   // equal for stores that are interchangeable
    Input input; // the extent and format of any store; an input's data stays only until it is sent
    Contents now, before;
    Memory *first; // what fill= gives a buffer that starts afresh again and again
    bool is_filled;
    Memory *levels; // for engine/given.h
    Memory *texels; // for store_as_buffer(), of an image alone
    int video_frame;
} Store;

// `bytes` is that of the buffer, padding included, or 0 for an image alone.
bool store_allocate(Store *store, Device *device, const Resource *resource, size_t bytes, Error *error);

static inline bool store_is_allocated(const Store *store) {
    return store->now.buffer || store->now.image;
}

// Of its elements, without any padding.
size_t store_bytes(const Store *store, const Resource *resource);

bool store_zero(Store *store, Error *error);

// Brings back the first contents of a buffer that starts afresh: zeros, or those of fill=.
bool store_reset(Store *store, Error *error);

// Accepts NULL.
void store_free(Store *store);

// Its present contents in a buffer, even if kernels know it only as an image.
Memory *store_as_buffer(Store *store, Device *device, Error *error);

// The up-to-date buffer or image. With `will_write` the other one is out of date from now on.
Memory *contents_use(Contents *contents, bool as_image, bool will_write, Error *error);

bool contents_zero(Contents *contents, Error *error);

// Sends this frame's picture, if the input is a video or a sound.
bool store_show_frame(Store *store, const Plan *plan, const Resource *resource, int frame, Error *error);

// Fails if a kernel wrote just past the end of this buffer.
bool check_guard(Memory *buffer, const char *source, const char *name, Error *error);
