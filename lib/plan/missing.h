// What to tell the user about arguments that have no value.
#pragma once

#include "plan/plan.h"

// Refuses a plan with such arguments, showing the flags to add.
bool plan_check_complete(const Plan *plan, Error *error);

// The flag that would give this argument a value, such as "--set gain=NUMBER", for g_free().
char *binding_hint(const PictureOptions *options, const Step *step, const Binding *binding);
