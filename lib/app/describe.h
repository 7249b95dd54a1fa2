#pragma once

#include <jansson.h>

// Prints the JSON of plan/describe.h for a reader.
void description_print(const json_t *description);
