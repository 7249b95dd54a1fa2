// What only a live view needs to know about a job.
#pragma once

#include "options/job.h"
#include "plan/plan.h"
#include "protocol/description.h"

void describe_for_live_view(Description *description, const Job *job, const Source *source, const Plan *plan);
