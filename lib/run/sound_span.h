// Which part of a shader's sound tab a job needs.
#pragma once

#include "base/error.h"
#include "options/job.h"

// Once the frames are settled: notes in the job which samples its outputs need, if any.
bool sound_span_settle(Job *job, Error *error);

// Whether a film would take the sound tab, if there is one.
bool sound_tab_is_for_films(const Job *job);
