// The buffers that a job saves or compares.
#pragma once

#include "run/run.h"

// Once the plan is made.
bool buffers_check_names(const Run *run, Error *error);

// Once the engine is loaded: refuses a job that ends in buffers, if nothing says how many work-items it has.
bool buffers_check_range(const Run *run, Error *error);

// Once the engine is prepared.
bool buffers_follow(const Run *run, Error *error);

// Whether each of the frame's files of --save is there.
bool buffers_are_saved(const Job *job, int frame);
