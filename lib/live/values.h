// The values that a viewer has changed: a JSON object from the name of a parameter, "mouse" or CLICK_NAME to
// a number or an array of numbers. `description` is that of the job without them.
#pragma once

#include "protocol/description.h"

// Applies all of `changes`, or none. Only numbers that fit a described parameter and its range are taken, so
// a viewer can never name a file. A null takes a value back.
bool values_change(json_t *values, const Description *description, const json_t *changes, Error *error);

// Whether a viewer may give this name this value.
bool value_check(const Description *description, const char *name, const json_t *value, Error *error);

// What the job's files say; NULL if there is no such parameter.
json_t *value_in_files(const Description *description, const char *name);

// The nearest number that the type holds, with no more digits than it needs.
json_t *value_of_type(double number, Scalar scalar);

// Numbers as a command line takes them, such as "1,0.5".
void value_append(GString *text, const json_t *value);

// After an edit: drops the values that no longer fit, and those for which the files now say something else.
void values_carry_over(json_t *values, const Description *before, const Description *description);

// The same for a request: an array of Override.
GArray *values_to_overrides(const json_t *values);

// For the command that a viewer copies: adds a "--set=NAME=VALUE" for each.
void values_add_words(const json_t *values, GStrvBuilder *words);

// A file for --preset with the value of every parameter, for g_free().
char *values_preset(const json_t *values, const Description *description);
