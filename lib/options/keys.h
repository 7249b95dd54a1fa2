// The keys of --key: "T=VALUE T=VALUE ... [smooth|step] [loop]".
#pragma once

#include "base/error.h"

typedef enum { EASING_LINEAR, EASING_SMOOTH, EASING_STEP } Easing;

extern const char *const easing_names[];

typedef struct {
    GArray *times;     // of double, rising; at least one
    GPtrArray *values; // as typed, one for each time
    Easing easing;
    bool loops;
} Keys;

// Fills zeroed keys, which must be cleared even if it fails.
bool keys_parse(const char *text, Keys *keys, Error *error);

void keys_clear(Keys *keys);

// Where a time falls: between key `before` and the next, and how much of the next one counts, from 0 to 1.
typedef struct {
    guint before;
    double share;
} KeyPlace;

KeyPlace keys_find(const Keys *keys, double time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Keys, keys_clear)
