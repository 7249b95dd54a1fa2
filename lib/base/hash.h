// XXH3's 128 bits as text: for keys and checksums, not against forgery.
#pragma once

#include <glib.h>

#define HASH_DIGITS 32

typedef struct {
    char text[HASH_DIGITS + 1];
} Hash;

typedef struct {
    const void *data;
    size_t bytes;
} Span;

// Of the spans joined end to end.
Hash hash_spans(const Span *spans, size_t count);

static inline Hash hash_bytes(const void *data, size_t bytes) {
    return hash_spans(&(Span){data, bytes}, 1);
}

static inline Span span_of(GBytes *bytes) {
    return (Span){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
}
