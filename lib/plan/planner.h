// Makes a plan. No device is needed, and the cost does not grow with the source once its study is warm.
#pragma once

#include "plan/plan.h"
#include "plan/study.h"

// The options and the signatures outlive the plan. Arguments without a value are left as BIND_MISSING, for
// --describe to show.
Plan *plan_new(const PictureOptions *options, const Signatures *signatures, Study *study, Error *error);
// Accepts NULL.
void plan_free(Plan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)
