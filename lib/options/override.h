// Values that take the place of a job's own for a while, as those of a slider or of a sweep's cell do.
#pragma once

#include "options/picture.h"

#define NUMBERS_MAX_LANES 16

// A scalar or a vector. A long double holds every 64-bit integer exactly.
typedef struct {
    int lanes;
    long double lane[NUMBERS_MAX_LANES];
} Numbers;

typedef struct {
    char *name;
    char *origin; // for messages
    char *text;   // a file's path, or a value as the user typed it; NULL if the numbers count
    Numbers numbers;
    bool is_keyed; // the text is a list of keys
} Override;

// An empty GArray of Override, which owns their texts.
GArray *overrides_new(void);
void overrides_add_numbers(GArray *overrides, const char *name, const Numbers *numbers, const char *origin);
void overrides_add_text(GArray *overrides, const char *name, const char *text, const char *origin);
void overrides_add_keys(GArray *overrides, const char *name, const char *keys, const char *origin);

// Options whose settings are those of others, with overrides that outrank them all.
typedef struct {
    PictureOptions options;
    GArray *overrides;
    Setting *settings; // one for each override
} OverriddenOptions;

// Borrows from `base`, and keeps a reference to the overrides, which must not change any more.
OverriddenOptions *overridden_options_new(const PictureOptions *base, GArray *overrides);
// Accepts NULL.
void overridden_options_free(OverriddenOptions *overridden);
