// The small syntaxes of option values. Failures are STATUS_USAGE and quote the text, but name no option.
#pragma once

#include "base/error.h"
#include "base/extent.h"
#include "base/scalar.h"
#include "options/limits.h"

#include <stdint.h>

bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value, Error *error);
bool parse_int(const char *text, int low, int high, int *value, Error *error);
bool parse_real(const char *text, double low, double high, double *value, Error *error);

// `choices` is words joined by "|". They are numbered from 1.
bool parse_choice(const char *text, const char *choices, int *number, Error *error);

bool parse_scalar(const char *text, Scalar *scalar, Error *error);

// Two whole numbers, 0 or more, around the separator. `form` shows the syntax in the message.
bool parse_pair(const char *text, char separator, const char *form, int pair[2], Error *error);

// From `least` to `most` whole numbers joined by "x", whose product is at most JOB_MAX_COUNT.
bool parse_extent(const char *text, int least, int most, Extent *extent, Error *error);

// Splits at spaces, but not after a comma, nor inside quotes, which are dropped, nor inside JSON's brackets,
// which are kept.
GStrv parse_words(const char *text, Error *error);

// The text in quotes, so that parse_words() gives it back as one word. For g_free().
char *quote_word(const char *text);

bool is_identifier(const char *text);

// NAME or STRUCT.FIELD, either of which may follow the label of a pass and a dot.
bool is_setting_name(const char *text);
