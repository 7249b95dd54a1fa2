// Joins the checkpoints of a frame's shards. One part is in memory at a time.
#pragma once

#include "sink/checkpoint.h"

// *total must be cleared even if it fails. `is_stopped` is asked before each part.
bool parts_merge(const GPtrArray *paths, bool (*is_stopped)(void *context), void *context, Checkpoint *total,
                 Error *error);
