// Puts structs, arrays and texts into the payload of a message, and takes them out in the same order. Both
// ends are the same executable, so a struct crosses as it is, and only what it points to needs packing.
#pragma once

#include "base/hash.h"

#include <stdint.h>

void pack_bytes(GByteArray *payload, const void *data, size_t bytes);
void pack_array(GByteArray *payload, const GArray *array);
// Accepts NULL.
void pack_text(GByteArray *payload, const char *text);

typedef struct {
    const uint8_t *next;
} Unpacker;

void unpack_bytes(Unpacker *unpacker, void *data, size_t bytes);
// Appends the elements.
void unpack_array(Unpacker *unpacker, GArray *array);
// For g_free().
char *unpack_text(Unpacker *unpacker);

static inline Span span_of_payload(const GByteArray *payload) {
    return (Span){payload->data, payload->len};
}
