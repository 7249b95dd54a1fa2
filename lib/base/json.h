// What runcl needs beside Jansson's own functions.
#pragma once

#include <glib.h>
#include <jansson.h>

// How to print JSON so that 0.1 stays 0.1.
#define JSON_PRINT_FLAGS JSON_REAL_PRECISION(15)

// A JSON string of any bytes, such as a path.
static inline json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

// NULL for NULL, which json_pack() leaves out under "o*", and makes a null under "o?".
static inline json_t *json_optional_text(const char *text) {
    return text ? json_text(text) : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
