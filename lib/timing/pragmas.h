// From the groups that --tune has chosen to the lines that give them.
#pragma once

#include "timing/choice.h"

// For each step, the group that must be written down, or zero; for g_free(). The entry kernel's `local`
// reaches passes too, so this includes the present group of each pass that would otherwise change with it.
Extent *groups_to_write(const Times *job, const GArray *choices);

// The pragma that gives the step this group or, for a pass from the command line, the option. For g_free().
char *line_for_group(const TimedStep *step, Extent group);
