// The pieces that --bench and --tune both print.
#pragma once

#include "base/json.h"
#include "protocol/times.h"
#include "timing/figures.h"

typedef struct {
    char text[64];
} ShortText;

// The work-group that the step ran in, with as many sides as its range has.
Extent step_group(const TimedStep *step);

// Such as "64" or "16x8".
ShortText group_text(Extent group);
json_t *group_to_json(Extent group);

// With three digits, in s, ms or us.
ShortText seconds_text(double seconds);
json_t *milliseconds_to_json(double seconds);

// Such as "0.81 (0.78 to 0.85)".
ShortText ratio_text(Ratio ratio);
json_t *ratio_to_json(Ratio ratio);

// The source and what one run of it is, with no line break, and the same as an object.
void print_run(const char *source, const Times *job);
json_t *run_to_json(const char *source, const Times *job);

// How wide a column must be for the names of the steps, if it is at least as wide as `heading`.
int name_width(const Times *job, const char *heading);
