// "Did you mean": offer each known name, then add the nearest to an error.
#pragma once

#include "base/error.h"

typedef struct {
    const char *typed;
    const char *nearest; // borrowed; NULL while nothing is close
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *known);

// Appends "; did you mean 'PREFIXnearest'?", or "; " and `otherwise`. Returns false.
bool suggestion_append(const Suggestion *suggestion, const char *prefix, const char *otherwise, Error *error);
