// Which passes have no effect on a job's results.
#pragma once

#include "plan/plan.h"

// `is_wanted` tells for each resource whether its contents are a result, and gains those that lead to one.
// Returns the passes that write none of those, as `const Step *`, for g_ptr_array_unref().
GPtrArray *flow_unread_passes(const Plan *plan, bool *is_wanted);
