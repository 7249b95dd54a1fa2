#include "run/sampling.h"

#include "base/clock.h"
#include "run/trace.h"

#include <math.h>

#define MIN_NOISE_SAMPLES 16 // fewer give too rough a variance to stop on

typedef struct {
    Run *run;
    int first, stride, count; // the samples' numbers
    double noise_goal, budget_seconds;
    double started;
} Sampling;

static Sampling plan_samples(Run *run) {
    const Job *job = run->job;
    const Request *request = run->request;
    Sampling sampling = {.run = run, .stride = 1, .started = clock_seconds()};
    if (job->picture.takes_lone_sample) {
        sampling.first = job->picture.lone_sample;
        sampling.count = 1;
        return sampling;
    }
    if (request->end_sample) {
        sampling.first = request->first_sample;
        sampling.count = request->end_sample - request->first_sample;
        return sampling;
    }
    if (job->command.merge) return sampling; // the parts have them all

    int goal = picture_max_samples(&job->picture);
    if (request->max_samples) goal = MIN(goal, request->max_samples);
    if (job->outputs.shard_count && picture_frame_count(&job->picture) == 1) {
        sampling.first = job->outputs.shard;
        sampling.stride = job->outputs.shard_count;
    }
    sampling.count = goal > sampling.first ? (goal - sampling.first - 1) / sampling.stride + 1 : 0;
    sampling.noise_goal = job->picture.noise * sqrt(sampling.stride); // merging the shards divides it again
    sampling.budget_seconds = job->picture.budget_seconds;
    return sampling;
}

static Moment next_moment(const Sampling *sampling) {
    const Band *band = &sampling->run->band;
    int64_t sample = sampling->first + (int64_t)band->samples * sampling->stride;
    return (Moment){band->frame, (int)MIN(sample, INT32_MAX)};
}

// The noise of a part of the picture would say little.
static bool measure_noise(Run *run, Error *error) {
    Band *band = &run->band;
    bool is_whole_frame = band->is_first && band->is_last;
    return band->samples < 2 || !is_whole_frame || engine_measure_noise(run->engine, &band->noise, error);
}

// Gives the mean so far to the sinks whose turn has come.
static bool update_sinks(Sampling *sampling, Error *error) {
    Run *run = sampling->run;
    for (guint i = 0; i < run->sinks->len; i++) {
        Sink *sink = run->sinks->pdata[i];
        if (sink->updates.least_seconds == 0 || clock_seconds() < sink->update_due) continue;
        if (!engine_wait(run->engine, error)) return false;
        double started = clock_seconds();
        run->band.seconds = started - run->frame_started;
        if (!measure_noise(run, error) || !sink->methods->take(sink, &run->band, error)) return false;
        double now = clock_seconds();
        sink->update_due =
            now + fmax(sink->updates.least_seconds, (now - started) / sink->updates.most_share);
    }
    return true;
}

// Eight times in each doubling. Only the count decides, so that the same seed always stops at the same
// sample.
static bool is_noise_due(int samples) {
    int interval = 1;
    while (samples / interval >= 16) interval *= 2;
    return samples >= MIN_NOISE_SAMPLES && samples % interval == 0;
}

// How much of the count, or of the budget, is used up.
static double part_spent(const Sampling *sampling) {
    int samples = sampling->run->band.samples;
    double part = sampling->count > 0 ? (double)samples / sampling->count : 1;
    if (sampling->budget_seconds == 0 || samples == 0) return part;
    return fmax(part, (clock_seconds() - sampling->started) / sampling->budget_seconds);
}

static bool is_enough(Sampling *sampling, bool *enough, Error *error) {
    Run *run = sampling->run;
    const Band *band = &run->band;
    bool is_past_limit = run->request->end_sample && next_moment(sampling).sample >= run->session->limit;
    *enough = part_spent(sampling) >= 1 || is_past_limit;
    if (*enough || sampling->noise_goal == 0 || !is_noise_due(band->samples)) return true;
    if (!measure_noise(run, error)) return false;
    *enough = band->noise <= sampling->noise_goal;
    return true;
}

// Noise falls with the square root of the samples.
static double part_done(const Sampling *sampling) {
    double noise = sampling->run->band.noise;
    double part_by_noise = noise > 0 ? pow(sampling->noise_goal / noise, 2) : 0;
    return fmax(part_spent(sampling), part_by_noise);
}

static bool take_samples(Sampling *sampling, Error *error) {
    Run *run = sampling->run;
    int resumed = run->band.samples;
    run->sample_share = 1.0 / MAX(sampling->count, 1);
    for (;; run->band.samples++) {
        bool enough = false;
        if (!is_enough(sampling, &enough, error)) return false;
        if (enough) return true;
        run->band_part = part_done(sampling);
        if (run->band.samples > resumed) {
            if (!update_sinks(sampling, error)) return false;
            run_show_progress(run, 0);
        }
        if (run->session->stop) return fail(error, STATUS_INTERRUPTED, "interrupted");
        if (!engine_render(run->engine, next_moment(sampling), error)) return false;
        if (run->job->command.probe && picture_takes_samples(&run->job->picture))
            trace_mark_sample(run, next_moment(sampling).sample);
    }
}

static bool keeps_samples_after(const Run *run, const Error *error) {
    return error->status == STATUS_INTERRUPTED && run->band.samples > 0 && run_has_whole_picture(run) &&
           !run->request->abandon_on_stop;
}

bool sampling_render_band(Run *run, Error *error) {
    Sampling sampling = plan_samples(run);
    for (guint i = 0; i < run->sinks->len; i++) {
        Sink *sink = run->sinks->pdata[i];
        sink->update_due = sampling.started + sink->updates.first_seconds;
    }
    bool is_finished = take_samples(&sampling, error);
    if (!is_finished && !keeps_samples_after(run, error)) return false;

    Band *band = &run->band;
    band->state = is_finished ? BAND_FINISHED : BAND_STOPPED;
    Faults dropped;
    if (!engine_end_band(run->engine, &dropped, error)) return false;
    faults_add(&band->dropped, dropped, 0);
    if (band->is_last) run_announce(run, STAGE_WRITING);
    return measure_noise(run, error);
}
