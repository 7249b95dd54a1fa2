// The words that follow a name in a declaration, as in "pass blur once repeat=4".
#pragma once

#include "options/picture.h"

typedef struct {
    const char *name; // with a final "=" if it takes a value; NULL ends a table
    bool (*apply)(void *target, const char *value, Error *error);
} Attribute;

// Whether the word, up to its equals sign, is one of the table.
bool attribute_is_known(const Attribute *table, const char *word);

// An unknown word gets the nearest name of the table, or all of them.
bool attribute_apply(const Attribute *table, const char *word, void *target, Error *error);

// Splits a declaration into its name and its attributes, for g_strfreev().
GStrv declaration_words(const char *text, Error *error);

// Reads the value of count=, size= or repeat=, and notes the names in it.
bool attribute_count(PictureOptions *options, const char *text, Product *product, Error *error);

// Reads up to `most` counts with commas between them, or plain numbers in the form 64x48. `forms` shows the
// syntax in a message.
bool attribute_axes(PictureOptions *options, const char *text, int most, const char *forms, Product *counts,
                    int *axes, Error *error);

// Reads the value of over= or --over.
bool attribute_range(PictureOptions *options, const char *text, RangeSpec *range, Error *error);

// Takes the new text.
static inline void replace_text(char **text, char *with) {
    g_free(*text);
    *text = with;
}
