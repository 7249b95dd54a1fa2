// The keyframes that a viewer has set for one parameter: a JSON array of [frame, value], by rising frame.
// They reach the worker, and the copied command, as the text of --key.
#pragma once

#include "options/keys.h"
#include "protocol/description.h"

#define MAX_KEYFRAMES 1000 // of one parameter

// Adds one or replaces it, or takes it away if `value` is NULL.
void keyframes_set(json_t *list, int frame, json_t *value);

// Whether the parameter can have these keyframes.
bool keyframes_check(const json_t *list, const Description *description, const char *name, Error *error);

// What a list that has passed that check gives a parameter.
typedef struct {
    const json_t *list;
    const Description *description;
    const char *name;
    Easing easing;
} KeyedParameter;

json_t *keyframes_value(KeyedParameter keyed, int frame);

// As in "0=1 2.5=4 smooth", for g_free().
char *keyframes_text(KeyedParameter keyed);
