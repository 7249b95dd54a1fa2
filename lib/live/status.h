// What every view says about the loop.
#pragma once

#include "live/loop.h"

// "building", "rendering", "writing", "playing", "ready" or "failed".
const char *loop_status(const Loop *loop);

// Whether the picture on view lacks an edit, or something that the viewer has asked for.
bool loop_is_behind(const Loop *loop);

// How far the request in hand has come, from 0 to 1.
double loop_progress(const Loop *loop);

// How long its kernels have run without bringing anything; 0 if none run.
double loop_silent_seconds(const Loop *loop);

// A sentence on what takes so long, for g_free(); or NULL.
char *loop_notice(const Loop *loop);
