// The sinks that read and write checkpoints of one frame's samples. Both return NULL if they fail.
#pragma once

#include "sink/sink.h"

// The file of --checkpoint. It keeps a reference to the identity, and stores the recipe, which may be NULL.
// *is_unguarded tells that the folder has no locks, so another run could use the same file.
Sink *sample_checkpoint_sink_new(const SinkContext *context, json_t *identity, const char *recipe,
                                 bool *is_unguarded, Error *error);

// Gives the engine the merged samples of these shards' checkpoints.
Sink *merge_sink_new(const SinkContext *context, const GPtrArray *paths, const atomic_bool *stop);
