

#include "sink/checkpoint_sink.h"
#include "base/claim.h"
#include "plan/identity.h"
#include "sink/checkpoint.h"

// A crash loses little, and a large picture is not saved all the time.
static const UpdatePace saving = {.first_seconds = 2, .least_seconds = 2, .most_share = 0.1};

typedef struct {
    Sink sink;
    json_t *identity;
    char *recipe;
    int shard, shard_count;
    Claim claim;
} CheckpointSink;

// In words, for g_free(); NULL if the stored samples belong to this render.
static char *find_difference(const CheckpointSink *own, const Checkpoint *stored) {
    char *difference = identity_difference(stored->identity, own->identity);
    if (difference) return difference;
    if (stored->shard != own->shard || stored->shard_count != own->shard_count)
        return g_strdup_printf("it holds shard %d/%d, not %d/%d ({shard} in its name gives each its own)",
                               stored->shard, stored->shard_count, own->shard, own->shard_count);
    PictureShape shape = engine_shape(own->sink.context->engine);
    bool has_same_size = stored->stats.width == shape.width && stored->stats.height == shape.height;
    return has_same_size ? NULL : g_strdup("its size is another");
}

static bool resume(Sink *sink, Band *band, Error *error) {
    const CheckpointSink *own = (CheckpointSink *)sink;
    const char *path = sink->context->outputs->checkpoint;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return true;
    g_auto(Checkpoint) stored = {0};
    if (!checkpoint_load(path, &stored, error)) return false;
    g_autofree char *difference = find_difference(own, &stored);
    if (difference)
        return fail(
            error, STATUS_USAGE,
            "%s is the checkpoint of another render: %s; restore that, or remove the file or name another",
            path, difference);
    if (stored.samples == 0) return true;
    band->samples = stored.samples;
    band->dropped = stats_dropped(&stored.stats, stored.samples);
    int64_t last_sample = own->shard + (int64_t)(stored.samples - 1) * own->shard_count;
    Moment next = {band->frame, (int)MIN(last_sample + 1, INT32_MAX)};
    return engine_resume(sink->context->engine, &stored.stats, stored.samples, span_of(stored.state), next,
                         error);
}

static bool save(Sink *sink, const Band *band, Error *error) {
    const CheckpointSink *own = (CheckpointSink *)sink;
    const SinkContext *context = sink->context;
    // Half a sample has changed the buffers, so the last checkpoint is the last good one.
    if (engine_state_is_incomplete(context->engine)) return true;
    bool is_open_ended = picture_samples_are_open_ended(context->picture);
    g_auto(Checkpoint) checkpoint = {.identity = json_incref(own->identity),
                                     .recipe = g_strdup(own->recipe),
                                     .shard = own->shard,
                                     .shard_count = own->shard_count,
                                     .samples = band->samples,
                                     .goal = is_open_ended ? 0 : picture_max_samples(context->picture),
                                     .is_finished = band->state == BAND_FINISHED,
                                     .tone = outputs_tone(context->outputs),
                                     .depth_16 = context->outputs->depth == DEPTH_16,
                                     .state = engine_save_state(context->engine, error)};
    PictureShape shape = engine_shape(context->engine);
    return checkpoint.state &&
           stats_new(&checkpoint.stats, shape.width, shape.height, shape.sample_channels, error) &&
           engine_read_stats(context->engine, &checkpoint.stats, error) &&
           engine_wait(context->engine, error) &&
           checkpoint_save(context->outputs->checkpoint, &checkpoint, error);
}

static void clear(Sink *sink) {
    CheckpointSink *own = (CheckpointSink *)sink;
    json_decref(own->identity);
    g_free(own->recipe);
    claim_release(&own->claim);
}

Sink *sample_checkpoint_sink_new(const SinkContext *context, json_t *identity, const char *recipe,
                                 bool *is_unguarded, Error *error) {
    static const SinkMethods methods = {.begin = resume, .take = save, .clear = clear};
    const OutputOptions *outputs = context->outputs;
    CheckpointSink *own = g_new(CheckpointSink, 1);
    *own = (CheckpointSink){.sink = {&methods, context, .updates = saving},
                            .identity = json_incref(identity),
                            .recipe = g_strdup(recipe),
                            .shard = outputs->shard,
                            .shard_count = MAX(outputs->shard_count, 1)};
    // Of two runs with one checkpoint, the slower would replace the other's samples with fewer.
    ClaimResult result = claim_take(&own->claim, outputs->checkpoint);
    *is_unguarded = result == CLAIM_UNSUPPORTED;
    if (result != CLAIM_TAKEN_BY_ANOTHER) return &own->sink;
    sink_free(own);
    error_set(error, STATUS_USAGE, "%s is in use by another run; %s", outputs->checkpoint,
              outputs->shard_count ? "put {shard} in its name, so that each shard has its own"
                                   : "wait for that one, or name another checkpoint");
    return NULL;
}
