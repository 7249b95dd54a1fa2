// The file of --checkpoint for one frame's samples, which is also a part for --merge. docs/stored-files.md
// describes it; every version stays readable.
#pragma once

#include "base/hash.h"
#include "image/stats.h"

#include <jansson.h>

typedef struct {
    json_t *identity;
    char *recipe;           // for --merge to run the passes after the mean; NULL if there are none
    int shard, shard_count; // 0 of 1 for a whole render
    int samples;            // that it holds: shard, shard + shard_count, and so on
    int goal;               // --samples of all shards together, or 0 if --noise or --budget decided
    bool is_finished;
    Tone tone; // for --merge
    bool depth_16;
    SampleStats stats;
    GBytes *state; // see engine_save_state()
} Checkpoint;

// Replaces the file atomically, and not before the bytes are on the disk.
bool checkpoint_save(const char *path, const Checkpoint *checkpoint, Error *error);

// Failures are STATUS_USAGE.
bool checkpoint_load(const char *path, Checkpoint *checkpoint, Error *error);

// Tells by the first line alone, and is false for a file that cannot be read twice.
bool checkpoint_has_recipe(const char *path);

// Accepts a zeroed one.
void checkpoint_clear(Checkpoint *checkpoint);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checkpoint, checkpoint_clear)
