#include "options/conflicts.h"

// NONE ends a list.
typedef enum {
    NONE,
    BANDS,
    BENCH,
    BUDGET,
    CHECK,
    CHECKPOINT,
    CHECKPOINT_OF_FRAMES,
    CHECKPOINT_OF_SAMPLES,
    DENOISE,
    DESCRIBE,
    EACH,
    EMBED,
    EMIT_CL,
    EXPECT,
    EXPECT_BUFFER,
    HUNT,
    INTERACTIVE,
    LONE_SAMPLE,
    MEAN_OF_BUFFER,
    MERGE,
    NOISE,
    OUTPUT,
    OUTPUTS,
    OVER,
    PASS_AFTER,
    PROBE,
    SAVE,
    SHARD,
    SHOW,
    SOUND,
    STDDEV,
    SWEEP,
    TUNE,
    UNPACK,
    WATCH,
    FEATURE_COUNT,
} Feature;

// Each pair stands once, in the row of either of the two.
static const struct {
    Feature feature;
    Feature excluded[FEATURE_COUNT];
} conflicts[] = {
    {WATCH, {CHECK, EXPECT, SWEEP, MERGE, SHARD, CHECKPOINT}},
    {SWEEP, {PROBE, CHECK, EXPECT, MERGE, SHARD, CHECKPOINT, STDDEV, EMBED, DESCRIBE}},
    {EXPECT, {SHOW, SHARD, CHECKPOINT_OF_FRAMES}},
    {CHECK, {PROBE, EXPECT, SHOW, MERGE, SHARD, CHECKPOINT, EMBED}},
    {MERGE, {PROBE, EXPECT, SHOW, SHARD, CHECKPOINT, EMBED}},
    {BANDS,
     {SHOW, PROBE, EXPECT, SWEEP, STDDEV, NOISE, BUDGET, INTERACTIVE, CHECKPOINT_OF_SAMPLES, SAVE,
      EXPECT_BUFFER, OVER, PASS_AFTER}},
    {SAVE, {SWEEP, MERGE}},
    {DENOISE, {BANDS}},
    {HUNT, {WATCH, CHECKPOINT, SHARD}},
    {LONE_SAMPLE, {CHECKPOINT_OF_SAMPLES, MERGE, BENCH, TUNE}},
    {EACH, {WATCH, SWEEP, MERGE, CHECKPOINT, EXPECT, EXPECT_BUFFER, PROBE, CHECK, SHOW, BENCH, TUNE}},
    {EXPECT_BUFFER, {WATCH, SWEEP, CHECK, MERGE, SHARD, CHECKPOINT_OF_FRAMES}},
    {MEAN_OF_BUFFER, {CHECKPOINT_OF_SAMPLES}},
    {OUTPUTS, {SWEEP, SHARD, CHECKPOINT_OF_FRAMES}},
    {BENCH,
     {TUNE, WATCH, SWEEP, CHECK, PROBE, EXPECT, EXPECT_BUFFER, SHOW, MERGE, SHARD, CHECKPOINT, STDDEV, EMBED,
      DESCRIBE, BANDS, SAVE}},
    {TUNE,
     {WATCH, SWEEP, CHECK, PROBE, EXPECT, EXPECT_BUFFER, SHOW, MERGE, SHARD, CHECKPOINT, STDDEV, EMBED,
      DESCRIBE, BANDS, SAVE}},
    {SOUND, {WATCH, SWEEP, EACH, MERGE, SHARD, CHECKPOINT, BENCH, TUNE, EMIT_CL, UNPACK}},
    {EMIT_CL,
     {WATCH, SWEEP, CHECK, PROBE, EXPECT, EXPECT_BUFFER, SHOW, MERGE, SHARD, CHECKPOINT, STDDEV, EMBED,
      DESCRIBE, SAVE, EACH, BENCH, TUNE, OUTPUT}},
    {UNPACK,
     {EMIT_CL, WATCH, SWEEP, CHECK, PROBE, EXPECT, EXPECT_BUFFER, SHOW, MERGE, SHARD, CHECKPOINT, STDDEV,
      EMBED, DESCRIBE, SAVE, EACH, BENCH, TUNE, OUTPUT}},
};

static bool has_mean_of_buffer(const Job *job) {
    for (guint i = 0; job_buffer_file(job, i); i++)
        if (job_buffer_file(job, i)->mean) return true;
    return false;
}

// What a message calls the feature; NULL if the job does not use it.
static const char *name_if_used(const Job *job, Feature feature) {
    const CommandOptions *command = &job->command;
    const OutputOptions *outputs = &job->outputs;
    const PictureOptions *picture = &job->picture;
    const char *view = command->serve ? "--serve" : "--window";
    const struct {
        const char *name;
        bool is_used;
    } features[FEATURE_COUNT] = {
        [BANDS] = {"--bands", picture->bands},
        [BENCH] = {"--bench", command->bench},
        [BUDGET] = {"--budget", picture->budget_seconds > 0},
        [CHECK] = {"--check", command->check},
        [CHECKPOINT] = {"--checkpoint", outputs->checkpoint != NULL},
        [CHECKPOINT_OF_FRAMES] = {"a --checkpoint of frames",
                                  outputs->checkpoint && !job_checkpoints_samples(job)},
        [CHECKPOINT_OF_SAMPLES] = {"a checkpoint of samples",
                                   job->frames_are_settled && job_checkpoints_samples(job)},
        [DENOISE] = {"--denoise", picture->denoise},
        [HUNT] = {command->hunt == HUNT_NAN ? "--probe nan" : "--probe brightest",
                  command->hunt != HUNT_NONE},
        [LONE_SAMPLE] = {"--sample", picture->takes_lone_sample},
        [DESCRIBE] = {"--describe", command->describe},
        [EACH] = {"--each", command->each != NULL},
        [EMBED] = {"--embed", outputs->embed},
        [EMIT_CL] = {"--emit-cl", command->emit_cl},
        [EXPECT] = {"--expect", command->expect != NULL},
        [EXPECT_BUFFER] = {"--expect NAME=FILE", command->expected_buffers->len > 0},
        [MEAN_OF_BUFFER] = {"the mean of a buffer", has_mean_of_buffer(job)},
        [MERGE] = {"--merge", command->merge},
        [NOISE] = {"--noise", picture->noise > 0},
        [OUTPUT] = {"an output file", outputs->path != NULL},
        [OUTPUTS] = {"a second output", outputs->more_paths->len > 0 && !command->each},
        [OVER] = {"--over", picture->over.text != NULL},
        [PASS_AFTER] = {"a pass after the mean", picture_has_pass_after(picture)},
        [PROBE] = {"--probe", command->probe || command->hunt},
        [SAVE] = {"--save", outputs->saves->len > 0},
        [INTERACTIVE] = {view, command_is_interactive(command)},
        [SHARD] = {"--shard", outputs->shard_count > 0},
        [SHOW] = {"--show", command->show},
        [SOUND] = {"a .wav output", outputs->sound_path != NULL},
        [STDDEV] = {"--stddev", outputs->stddev != NULL},
        [SWEEP] = {"--sweep", command->sweeps->len > 0},
        [TUNE] = {"--tune", command->tune},
        [UNPACK] = {"--unpack", command->unpack != NULL},
        [WATCH] = {command_is_interactive(command) ? view : "--watch", command->watch},
    };
    return features[feature].is_used ? features[feature].name : NULL;
}

bool conflicts_check(const Job *job, Error *error) {
    for (size_t row = 0; row < G_N_ELEMENTS(conflicts); row++) {
        const char *name = name_if_used(job, conflicts[row].feature);
        if (!name) continue;
        for (const Feature *excluded = conflicts[row].excluded; *excluded != NONE; excluded++) {
            const char *other = name_if_used(job, *excluded);
            if (other)
                return fail(error, STATUS_USAGE, "%s cannot be combined with %s; leave one out", name, other);
        }
    }
    return true;
}
