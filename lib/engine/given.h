// An input whose picture the caller has decoded. If that is bytes, the device itself turns them into pixels:
// as floats they are five times as large, and take longer to make and to send than to decode.
#pragma once

#include "engine/renderer.h"

// Whether the device can do so for this input.
bool given_can_be_bytes(const Plan *plan, const Resource *resource);

static inline bool is_given(const Renderer *renderer, const Resource *resource) {
    return renderer->setup.given && g_str_equal(renderer->setup.given->name, resource->name);
}

// In place of input_load().
bool given_load(const Renderer *renderer, const Resource *resource, Input *input, Error *error);

// Once the input's memory is there. Does nothing if the host has made the pixels.
bool given_unpack(Renderer *renderer, const Resource *resource, Error *error);
