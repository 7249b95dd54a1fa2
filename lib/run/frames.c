#include "run/frames.h"

#include "base/clock.h"
#include "run/buffers.h"
#include "run/embed.h"
#include "run/hunt.h"
#include "run/sampling.h"
#include "run/scan.h"
#include "run/sinks.h"
#include "run/trace.h"

typedef struct {
    Run *run;
    Sinks sinks;
    Scan scan;
} Frames;

static bool takes_bottom_first(const GPtrArray *sinks) {
    for (guint i = 0; i < sinks->len; i++)
        if (((const Sink *)sinks->pdata[i])->takes_bottom_first) return true;
    return false;
}

// Turns the engine to the frame's next band.
static bool begin_band(Run *run, int frame, Error *error) {
    int count = engine_shape(run->engine).band_count;
    int from_top = takes_bottom_first(run->sinks) ? count - 1 - run->bands_done : run->bands_done;
    run->band = (Band){.frame = frame,
                       .is_first = run->bands_done == 0,
                       .is_last = run->bands_done == count - 1,
                       .noise = -1};
    if (!engine_begin_band(run->engine, from_top, &run->band.rows, error)) return false;
    for (guint i = 0; i < run->sinks->len; i++) {
        Sink *sink = run->sinks->pdata[i];
        if (sink->methods->begin && !sink->methods->begin(sink, &run->band, error)) return false;
    }
    if (!run->job->command.merge) run->report->samples_resumed = run->band.samples;
    return true;
}

static bool render_band(Frames *frames, int frame, Error *error) {
    Run *run = frames->run;
    const CommandOptions *command = &run->job->command;
    double started = clock_seconds();
    const Moment first = {frame, run->job->picture.lone_sample};
    bool ok = begin_band(run, frame, error) &&
              (command->probe ? trace_while(run, first, sampling_render_band, error)
                              : sampling_render_band(run, error));
    ok = ok && (!command->hunt || hunt_after_frame(run, error));
    run->report->render_seconds += clock_seconds() - started;
    uint64_t first_pixel = (uint64_t)run->band.rows.first * (uint64_t)engine_shape(run->engine).width;
    faults_add(&run->report->dropped, run->band.dropped, first_pixel);
    bool looks_for_faults = run->plan->has_picture && (command->strict || command->expect);
    return ok && (!looks_for_faults || scan_band(&frames->scan, run, error));
}

static bool hand_to_sinks(Run *run, Error *error) {
    Band band = run->band;
    g_autofree char *recipe = band.is_first ? embed_recipe(run) : NULL;
    band.recipe = recipe;
    for (guint i = 0; i < run->sinks->len; i++) {
        Sink *sink = run->sinks->pdata[i];
        run->band.seconds = band.seconds = clock_seconds() - run->frame_started;
        if (!sink->methods->take(sink, &band, error)) return false;
    }
    return true;
}

static uint64_t count_faults(const Frames *frames) {
    return frames->scan.nans.count + frames->scan.infinities.count + frames->run->report->dropped.count;
}

static bool do_bands(Frames *frames, int frame, Error *error) {
    Run *run = frames->run;
    uint64_t faults_before = count_faults(frames);
    for (run->bands_done = 0; run->bands_done < engine_shape(run->engine).band_count; run->bands_done++) {
        run->band_part = 0;
        if (run->bands_done > 0) run_show_progress(run, 0);
        if (!render_band(frames, frame, error)) return false;
        // A frame that fails --strict must fail the next run too, so it is not listed as finished.
        bool fails_strict = run->job->command.strict && count_faults(frames) > faults_before;
        run->band.frame_list = fails_strict ? NULL : frames->sinks.frame_list;
        if (!hand_to_sinks(run, error)) return false;
    }
    return true;
}

static bool do_frame(Frames *frames, int frame, Error *error) {
    Run *run = frames->run;
    Report *report = run->report;
    run->band = (Band){.frame = frame};
    run_announce(run, STAGE_RUNNING);
    // --probe seeks by itself, to leave out what earlier frames trace.
    bool seeks_first = run->request->is_live && !run->job->command.probe && run_catches_up(run);
    if (seeks_first && !engine_seek(run->engine, (Moment){frame, 0}, error)) return false;
    run->frame_started = clock_seconds();
    double rendered_before = report->render_seconds;
    bool ok = do_bands(frames, frame, error);
    double render_seconds = report->render_seconds - rendered_before;
    report->write_seconds += clock_seconds() - run->frame_started - render_seconds;
    if (ok) report->frames++;
    report->last_frame = frame;
    report->samples = picture_takes_samples(&run->job->picture) ? run->band.samples : 0;
    report->noise = run->band.noise;
    return ok;
}

// The shards of a film share out its frames, and those of a single frame its samples.
static bool is_in_shard(const Job *job, int frame) {
    if (!job->outputs.shard_count || picture_frame_count(&job->picture) == 1) return true;
    return (frame - job->picture.first_frame) % job->outputs.shard_count == job->outputs.shard;
}

// MESSAGE_LIMIT counts samples if the request asks for some, and frames otherwise.
static bool is_past_limit(const Run *run, int frame) {
    return !run->request->end_sample && frame >= run->session->limit;
}

static bool do_frames(Frames *frames, Error *error) {
    Run *run = frames->run;
    const FrameList *finished = frames->sinks.frame_list;
    int first = run_first_frame(run);
    int end = run_end_frame(run);
    run->progress.frames = (end - first - 1) / MAX(run->job->outputs.shard_count, 1) + 1;
    for (int frame = first; frame < end && !is_past_limit(run, frame); frame++) {
        if (!is_in_shard(run->job, frame)) continue;
        if (finished && frame_list_has(finished, frame) && buffers_are_saved(run->job, frame))
            run->report->frames_skipped++;
        else if (!do_frame(frames, frame, error))
            return false;
        run->progress.frames_done++;
        run->bands_done = 0;
        run->band_part = 0;
        if (frame + 1 < end) run_show_progress(run, 0);
    }
    double started = clock_seconds();
    bool ok = sinks_finish(&frames->sinks, error);
    run->report->write_seconds += clock_seconds() - started;
    return ok;
}

bool frames_render(Run *run, Error *error) {
    Frames frames = {.run = run};
    bool ok = sinks_open(&frames.sinks, run, error);
    run->sinks = frames.sinks.all;
    bool has_only_sound = run->job->outputs.sound_path && frames.sinks.all->len == 0;
    run->report->has_no_picture |= has_only_sound;
    ok = ok && (has_only_sound || do_frames(&frames, error));
    run->sinks = NULL;
    sinks_clear(&frames.sinks);
    scan_finish(&frames.scan, run->report);
    if (ok && run->band.state == BAND_STOPPED)
        return fail(error, STATUS_INTERRUPTED, "interrupted after %d samples", run->band.samples);
    return ok;
}
