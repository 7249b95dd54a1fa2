// Reading a mapped file, which has no terminating zero.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *at, *end;
} Cursor;

static inline Cursor cursor_new(GBytes *content) {
    size_t size = 0;
    const char *start = g_bytes_get_data(content, &size);
    if (size == 0) start = "";
    return (Cursor){start, start + size};
}

static inline size_t cursor_left(const Cursor *cursor) {
    return (size_t)(cursor->end - cursor->at);
}

// Steps over `text` if it comes next.
static inline bool cursor_take(Cursor *cursor, const char *text) {
    size_t length = strlen(text);
    if (cursor_left(cursor) < length || memcmp(cursor->at, text, length) != 0) return false;
    cursor->at += length;
    return true;
}

// Steps over a line and its end, of any kind, and returns the line.
static inline Cursor cursor_take_line(Cursor *cursor) {
    Cursor line = {cursor->at, cursor->at};
    while (line.end < cursor->end && *line.end != '\n' && *line.end != '\r') line.end++;
    cursor->at = line.end;
    if (!cursor_take(cursor, "\r\n") && cursor_left(cursor)) cursor->at++;
    return line;
}

// Reads decimal digits, saturating far above any real size. Returns -1 if there is none.
static inline int64_t cursor_integer(Cursor *cursor) {
    int64_t value = -1;
    for (; cursor->at < cursor->end && g_ascii_isdigit(*cursor->at); cursor->at++)
        value = MIN(MAX(value, 0) * 10 + (*cursor->at - '0'), INT64_MAX / 16);
    return value;
}

// Reads a real number that ends at white space or the end.
static inline bool cursor_real(Cursor *cursor, double *value) {
    char word[128];
    size_t length = 0;
    while (cursor->at < cursor->end && !g_ascii_isspace(*cursor->at) && length + 1 < sizeof word)
        word[length++] = *cursor->at++;
    word[length] = 0;
    char *rest = NULL;
    *value = g_ascii_strtod(word, &rest);
    return length > 0 && length + 1 < sizeof word && rest == word + length;
}
