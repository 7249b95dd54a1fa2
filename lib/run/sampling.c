// run_sample_frame(): takes samples until the count, the noise, the budget or the user says stop.
#include "run/run.h"

#include "base/claim.h"
#include "base/clock.h"
#include "base/file.h"
#include "plan/identity.h"
#include "run/remarks.h"
#include "sink/checkpoint.h"
#include "sink/destination.h"

#include <math.h>

#define MIN_NOISE_SAMPLES 16 // fewer give too rough a variance to stop on
#define CHECKPOINT_SECONDS 2.0
#define PREVIEW_SECONDS 0.1
// Saving and previewing wait longer where they would otherwise take more than these shares of the time.
#define CHECKPOINT_SHARE 0.1
#define PREVIEW_SHARE 0.2

typedef struct {
    Run *run;
    int first, stride, count; // the samples' numbers
    double noise_goal, budget_seconds;
    const char *checkpoint;
    json_t *identity;
    double started, next_save, next_preview;
} Sampling;

static Sampling plan_samples(Run *run) {
    const Job *job = run->job;
    const Request *request = run->request;
    Sampling sampling = {.run = run, .stride = 1, .count = 1};
    if (request->end_sample) {
        sampling.first = request->first_sample;
        sampling.count = request->end_sample - request->first_sample;
        return sampling;
    }
    int goal = job->picture.samples;
    if (!goal) goal = picture_samples_are_open_ended(&job->picture) ? JOB_MAX_COUNT : 1;
    if (request->max_samples) goal = MIN(goal, request->max_samples);
    bool is_one_frame = picture_frame_count(&job->picture) == 1;
    if (job->outputs.shard_count && is_one_frame) {
        sampling.first = job->outputs.shard;
        sampling.stride = job->outputs.shard_count;
    }
    sampling.count = goal > sampling.first ? (goal - sampling.first - 1) / sampling.stride + 1 : 0;
    sampling.noise_goal = job->picture.noise * sqrt(sampling.stride); // merging the shards divides it again
    sampling.budget_seconds = job->picture.budget_seconds;
    if (is_one_frame && !request->write_nothing) sampling.checkpoint = job->outputs.checkpoint;
    return sampling;
}

static Moment moment_after(const Sampling *sampling, int samples) {
    return (Moment){sampling->run->frame,
                    (int)MIN(sampling->first + (int64_t)samples * sampling->stride, INT32_MAX)};
}

// Of two runs with one checkpoint, the slower would replace the other's samples with fewer.
static bool claim_checkpoint(Run *run, const char *path, Claim *claim, Error *error) {
    ClaimResult result = claim_take(claim, path);
    if (result == CLAIM_UNSUPPORTED)
        run_note(run, "%s cannot be locked in its folder; take care that no other run uses it", path);
    return result != CLAIM_TAKEN_BY_ANOTHER ||
           fail(error, STATUS_USAGE, "%s is in use by another run; %s", path,
                run->job->outputs.shard_count ? "put {shard} in its name, so that each shard has its own"
                                              : "wait for that one, or name another checkpoint");
}

static bool resume(Sampling *sampling, Error *error) {
    Run *run = sampling->run;
    const char *path = sampling->checkpoint;
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
        return accumulator_reset(run->accumulator, NULL, error);
    g_auto(Checkpoint) checkpoint = {0};
    if (!checkpoint_load(path, &checkpoint, error)) return false;
    g_autofree char *difference = identity_difference(checkpoint.identity, sampling->identity);
    if (!difference && (checkpoint.shard != sampling->first || checkpoint.shard_count != sampling->stride))
        difference =
            g_strdup_printf("it holds shard %d/%d, not %d/%d ({shard} in its name gives each its own)",
                            checkpoint.shard, checkpoint.shard_count, sampling->first, sampling->stride);
    const SampleStats *stats = &checkpoint.stats;
    if (!difference && (stats->width != run->renderer->width || stats->height != run->renderer->height))
        difference = g_strdup("its size is another");
    if (difference)
        return fail(
            error, STATUS_USAGE,
            "%s is the checkpoint of another render: %s; restore that, or remove the file or name another",
            path, difference);
    run->samples = run->report->samples_resumed = checkpoint.samples;
    run->report->dropped = stats_dropped(stats, checkpoint.samples);
    Moment next = moment_after(sampling, checkpoint.samples - 1);
    next.sample++;
    return accumulator_reset(run->accumulator, stats, error) &&
           (checkpoint.samples == 0 ||
            renderer_restore_state(run->renderer, span_of(checkpoint.state), next, error));
}

static bool save(Sampling *sampling, bool is_finished, Error *error) {
    Run *run = sampling->run;
    Renderer *renderer = run->renderer;
    // Half a sample has changed the buffers, so the last checkpoint is the last good one.
    if (renderer->sample_incomplete && run->plan->samples_carry_state) return true;
    double started = clock_seconds();
    bool is_open_ended = sampling->noise_goal > 0 || sampling->budget_seconds > 0;
    g_auto(Checkpoint) checkpoint = {json_incref(sampling->identity),
                                     sampling->first,
                                     sampling->stride,
                                     run->samples,
                                     is_open_ended ? 0 : MAX(run->job->picture.samples, 1),
                                     is_finished,
                                     job_tone(run->job),
                                     run->job->outputs.depth == DEPTH_16,
                                     .state = renderer_save_state(renderer, error)};
    bool ok =
        checkpoint.state &&
        stats_new(&checkpoint.stats, renderer->width, renderer->height, renderer->pixels.channels, error) &&
        accumulator_read(run->accumulator, &checkpoint.stats, error) &&
        renderer_check_guards(renderer, error) && checkpoint_save(sampling->checkpoint, &checkpoint, error);
    double now = clock_seconds();
    sampling->next_save = now + fmax(CHECKPOINT_SECONDS, (now - started) / CHECKPOINT_SHARE);
    return ok;
}

static bool measure_noise(Run *run, Error *error) {
    return run->samples < 2 || run->job->picture.bands ||
           accumulator_noise(run->accumulator, &run->noise, error);
}

static bool preview(Sampling *sampling, Error *error) {
    if (!pacer_drain(&sampling->run->renderer->pacer, error)) return false;
    double started = clock_seconds();
    bool ok = measure_noise(sampling->run, error) && run_deliver_picture(sampling->run, false, error);
    double now = clock_seconds();
    sampling->next_preview = now + fmax(PREVIEW_SECONDS, (now - started) / PREVIEW_SHARE);
    return ok;
}

// Eight times in each doubling. Only the count decides, so that the same seed always stops at the same
// sample.
static bool is_noise_due(int samples) {
    int interval = 1;
    while (samples / interval >= 16) interval *= 2;
    return samples >= MIN_NOISE_SAMPLES && samples % interval == 0;
}

static bool is_enough(Sampling *sampling, bool *enough, Error *error) {
    Run *run = sampling->run;
    double seconds = clock_seconds() - sampling->started;
    double part = (double)run->samples / MAX(sampling->count, 1);
    if (sampling->budget_seconds > 0 && run->samples > 0)
        part = fmax(part, seconds / sampling->budget_seconds);
    *enough = run->samples >= sampling->count || part >= 1 ||
              (run->request->end_sample && sampling->first + run->samples >= run->session->limit);
    if (!*enough && sampling->noise_goal > 0 && is_noise_due(run->samples)) {
        if (!measure_noise(run, error)) return false;
        *enough = run->noise <= sampling->noise_goal;
    }
    if (sampling->noise_goal > 0 && run->noise > 0)
        part = fmax(part, pow(sampling->noise_goal / run->noise, 2));
    const Renderer *renderer = run->renderer;
    double band_share = (double)renderer->band_rows / renderer->height;
    run->sample_share = band_share / MAX(sampling->count, 1);
    if (!run->job->picture.bands) run->frame_part = part;
    return true;
}

// A frame's later bands run the entry kernel alone.
static bool take_sample(Run *run, Moment moment, Error *error) {
    Renderer *renderer = run->renderer;
    if (run->job->picture.bands && renderer->next.frame == moment.frame && renderer->next.sample > 0)
        return (run->job->picture.samples <= 1 || renderer_clear_scratch(renderer, error)) &&
               renderer_clear_output(renderer, error) && renderer_run_entry(renderer, moment, error);
    return renderer_render(renderer, moment, error);
}

static bool take_samples(Sampling *sampling, Error *error) {
    Run *run = sampling->run;
    for (int resumed = run->samples;;) {
        bool enough = false;
        if (!is_enough(sampling, &enough, error)) return false;
        if (enough) return true;
        if (run->samples > resumed) {
            double now = clock_seconds();
            if (sampling->checkpoint && now >= sampling->next_save && !save(sampling, false, error))
                return false;
            if (run->request->progressive && now >= sampling->next_preview && !preview(sampling, error))
                return false;
            run_show_progress(run, 0);
        }
        if (run->session->stop) return fail(error, STATUS_INTERRUPTED, "interrupted");
        if (!take_sample(run, moment_after(sampling, run->samples), error)) return false;
        if (run->samples == resumed && !renderer_check_guards(run->renderer, error)) return false;
        if (!accumulator_add(run->accumulator, error)) return false;
        run->samples++;
    }
}

bool run_sample_frame(Run *run, Error *error) {
    run->samples = 0;
    run->noise = -1;
    if (!run->accumulator) {
        run->sample_share = (double)run->renderer->band_rows / run->renderer->height;
        return take_sample(run, (Moment){run->frame, 0}, error) &&
               renderer_check_guards(run->renderer, error);
    }
    Sampling sampling = plan_samples(run);
    g_autoptr(json_t) identity = sampling.identity =
        sampling.checkpoint ? run_identity(run, run->frame) : NULL;
    g_auto(Claim) claim = {0};
    if (sampling.checkpoint && !claim_checkpoint(run, sampling.checkpoint, &claim, error)) return false;
    if (!resume(&sampling, error)) return false;
    sampling.started = clock_seconds();
    sampling.next_save = sampling.started + CHECKPOINT_SECONDS;
    if (!take_samples(&sampling, error)) {
        run->was_stopped = error->status == STATUS_INTERRUPTED && run->samples > 0 &&
                           picture_frame_count(&run->job->picture) == 1 && !run->job->picture.bands &&
                           !run->request->abandon_on_stop;
        if (!run->was_stopped) return false;
    }
    Faults dropped;
    if (!accumulator_finish(run->accumulator, &dropped, error) ||
        !renderer_check_guards(run->renderer, error))
        return false;
    const Renderer *renderer = run->renderer;
    faults_add(&run->report->dropped, dropped,
               (uint64_t)renderer_band_top_row(renderer) * (uint64_t)renderer->width);
    if (!run->job->picture.bands) run_announce(run, STAGE_WRITING);
    return measure_noise(run, error) && (!sampling.checkpoint || save(&sampling, !run->was_stopped, error));
}
