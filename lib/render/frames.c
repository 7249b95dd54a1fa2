// run_frames(): the loop over frames, and the way from each to its files.
#include "render/run.h"

#include "base/clock.h"
#include "base/file.h"
#include "job/describe.h"
#include "render/embed.h"
#include "render/inspect.h"
#include "render/pipeline.h"

#include <string.h>

typedef struct {
    Run *run;
    bool writes;
    Destination destination;
    Target target;
    Journal *journal;
    uint64_t faults_before; // the present frame
    Film *film;             // for several frames, or a video
    Pipeline *pipeline;     // likewise
    Readback *readback;     // otherwise
    Outfile held_output, held_deviation;
} Writer;

static char *recipe_of(Run *run) {
    if (!run->job->embed || !embed_check_frame(run)) return NULL;
    g_autofree InputOrigin *inputs = scene_input_origins(run->scene);
    int samples = run->job->bands ? run->job->samples : run->samples;
    return recipe_text(run->plan, run->source, inputs,
                       (Outcome){run->scene->width, run->scene->height, run->frame,
                                 job_takes_samples(run->job) ? samples : 0});
}

// Of all that decides the bytes of the frames.
static Hash film_identity(const Writer *writer) {
    const Job *job = writer->run->job;
    g_autoptr(json_t) all =
        json_pack("[o iff if ii b s]", run_identity(writer->run, 0), job->samples, job->noise,
                  job->budget_seconds, job_tone(job).curve, job->exposure_stops, job->depth == DEPTH_16,
                  job->compression == COMPRESSION_SMALL, job->embed, writer->destination.format->name);
    if (job->stddev) json_array_append_new(all, json_text(job->stddev));
    g_autofree char *text = json_dumps(all, JSON_COMPACT | JSON_SORT_KEYS);
    return hash_bytes(text, strlen(text));
}

// For what is opened anew for each frame: a named pipe's reader would take the first close for the end.
static bool hold_open(Outfile *file, const Destination *destination, const Run *run, Error *error) {
    g_autofree char *path = destination_path(destination, 0);
    return !destination->is_stream || job_frame_count(run->job) == 1 ||
           outfile_open(file, path, run->stdout_fd, error);
}

static Image shape_of(const Writer *writer) {
    const Scene *scene = writer->run->scene;
    return image_view(NULL, scene->width, scene->height, writer->target.type, writer->target.channels);
}

static bool open_writer(Writer *writer, int frames, Error *error) {
    Run *run = writer->run;
    const Job *job = run->job;
    writer->writes = job->output && !run->request->write_nothing;
    Destination deviation;
    if (job->stddev && !run->request->write_nothing &&
        (!destination_of_picture(job->stddev, &deviation, error) ||
         !hold_open(&writer->held_deviation, &deviation, run, error)))
        return false;
    if (!writer->writes) return true;
    if (!destination_of_output(job, &writer->destination, error)) return false;
    writer->target = destination_target(&writer->destination, job, run->scene->pixels.channels);
    if (job_frame_count(job) > 1 && (job->checkpoint || job->shard_count)) {
        writer->journal = journal_open(job, &writer->destination, film_identity(writer), error);
        if (!writer->journal) return false;
    }
    if (job->bands || (frames == 1 && !writer->destination.video)) {
        writer->readback = readback_new(run->session->device, job, writer->target, true);
        return hold_open(&writer->held_output, &writer->destination, run, error);
    }
    writer->film = film_open(&writer->destination, shape_of(writer), job->fps, run->stdout_fd, error);
    if (writer->film)
        writer->pipeline = pipeline_new(run->session->device, job, writer->target, writer->film);
    return writer->film != NULL;
}

static void close_writer(Writer *writer) {
    if (writer->film) film_abandon(writer->film);
    pipeline_free(writer->pipeline);
    film_free(writer->film);
    readback_free(writer->readback);
    journal_free(writer->journal);
    outfile_discard(&writer->held_output);
    outfile_discard(&writer->held_deviation);
}

static bool encode_canvas(Writer *writer, PictureFile *picture, Error *error) {
    Run *run = writer->run;
    Canvas canvas;
    if (!run_canvas(run, &canvas, error)) return false;
    int top_row = scene_band_top_row(run->scene);
    int piece_rows = readback_piece_rows(writer->readback, &canvas);
    for (int done = 0; done < canvas.height; done += piece_rows) {
        int count = MIN(piece_rows, canvas.height - done);
        int first = writer->destination.format->bottom_first ? canvas.height - done - count : done;
        Rows rows;
        if (!readback_start(writer->readback, &canvas, first, count, error) ||
            !readback_finish(writer->readback, &rows, error))
            return false;
        faults_add(&run->report->nans, rows.nans, (uint64_t)(top_row + first) * (uint64_t)canvas.width);
        picture->options.toned = rows.toned;
        if (!encoder_write(picture->encoder, &rows.image, error)) return false;
    }
    return readback_release(writer->readback, error);
}

static bool render(Run *run, Error *error) {
    double started = clock_seconds();
    bool ok = run_sample_frame(run, error);
    run->report->render_seconds += clock_seconds() - started;
    bool scans = run->job->strict || run->job->expect;
    return ok && (!scans || scan_canvas(run, error));
}

static bool render_bands(Writer *writer, PictureFile *picture, Error *error) {
    Run *run = writer->run;
    Scene *scene = run->scene;
    int count = (scene->height - 1) / scene->band_rows + 1;
    bool backwards = writer->writes && writer->destination.format->bottom_first != run->job->flip;
    for (int i = 0; i < count; i++) {
        scene->band_first_row = (backwards ? count - 1 - i : i) * scene->band_rows;
        run->frame_part = (double)i / count;
        run_show_progress(run, 0);
        if (!render(run, error) || (writer->writes && !encode_canvas(writer, picture, error))) return false;
    }
    return true;
}

static uint64_t count_faults(const Run *run) {
    return run->scan.nans.count + run->scan.infinities.count + run->report->dropped.count;
}

// The list that the present frame goes on, or NULL. A frame that fails --strict must fail the next run too.
static const Journal *journal_for_frame(const Writer *writer) {
    bool fails = writer->run->job->strict && count_faults(writer->run) > writer->faults_before;
    return fails ? NULL : writer->journal;
}

// With --bands this renders too.
static bool write_still(Writer *writer, Error *error) {
    Run *run = writer->run;
    g_autofree char *recipe = recipe_of(run);
    EncodeOptions options = encode_options(run->job);
    options.recipe = recipe;
    g_auto(PictureFile) picture = {0};
    return picture_file_open(&picture, &writer->destination, run->frame, shape_of(writer), options,
                             run->stdout_fd, error) &&
           (run->job->bands ? render_bands(writer, &picture, error)
                            : encode_canvas(writer, &picture, error)) &&
           picture_file_commit(&picture, &run->report->nans, error) &&
           journal_add(journal_for_frame(writer), run->frame, error);
}

static bool write_deviation(Run *run, Error *error) {
    const Scene *scene = run->scene;
    g_auto(Moments) moments = {0};
    return moments_new(&moments, scene->width, scene->height, scene->pixels.channels, error) &&
           accumulator_read(run->accumulator, &moments, error) &&
           deviation_write(run->job, &moments, run->frame, run->stdout_fd, error);
}

static bool hand_over(Writer *writer, Error *error) {
    Run *run = writer->run;
    const Request *request = run->request;
    Canvas canvas;
    if (request->delivery && !run_deliver_picture(run, true, error)) return false;
    if (request->deliver_moments && job_takes_samples(run->job) && !run_deliver_moments(run, error))
        return false;
    if (run->job->stddev && !request->write_nothing && !write_deviation(run, error)) return false;
    if (!writer->pipeline) return !writer->writes || write_still(writer, error);
    return run_canvas(run, &canvas, error) && pipeline_add(writer->pipeline, &canvas, run->frame,
                                                           recipe_of(run), journal_for_frame(writer), error);
}

static bool do_frame(Writer *writer, Error *error) {
    Run *run = writer->run;
    run->frame_started = clock_seconds();
    run->frame_part = 0;
    writer->faults_before = count_faults(run);
    double rendered_before = run->report->render_seconds;
    run_announce(run, STAGE_RUNNING);
    bool ok = false;
    if (run->job->bands) {
        ok = writer->writes ? write_still(writer, error) : render_bands(writer, NULL, error);
    } else if (run->job->probe ? trace_frame(run, render, error) : render(run, error)) {
        if (!run->accumulator) run_announce(run, STAGE_WRITING);
        ok = hand_over(writer, error);
    }
    run->report->write_seconds +=
        clock_seconds() - run->frame_started - (run->report->render_seconds - rendered_before);
    run->report->frames += ok;
    run->report->last_frame = run->frame;
    run->report->samples = job_takes_samples(run->job) ? run->samples : 0;
    run->report->noise = run->noise;
    return ok;
}

static bool is_in_share(const Job *job, int frame) {
    return !job->shard_count || job_frame_count(job) == 1 ||
           (frame - job->first_frame) % job->shard_count == job->shard;
}

static bool do_frames(Writer *writer, int first, int end, Error *error) {
    Run *run = writer->run;
    run->progress.frames = (end - first - 1) / MAX(run->job->shard_count, 1) + 1;
    for (run->frame = first;
         run->frame < end && (run->request->end_sample || run->frame < run->session->limit); run->frame++) {
        if (!is_in_share(run->job, run->frame)) continue;
        if (writer->journal && journal_has(writer->journal, run->frame))
            run->report->frames_skipped++;
        else if (!do_frame(writer, error))
            return false;
        run->progress.frames_done++;
        run->frame_part = 0;
        if (run->frame + 1 < end) run_show_progress(run, 0);
    }
    double started = clock_seconds();
    bool ok = !writer->pipeline || (pipeline_finish(writer->pipeline, &run->report->nans, error) &&
                                    film_finish(writer->film, error));
    run->report->write_seconds += clock_seconds() - started;
    return ok;
}

// The search has met every NaN that the writing has counted, and those that floats keep besides.
static void report_scan(Run *run) {
    Report *report = run->report;
    report->infinities = run->scan.infinities;
    if (run->scan.nans.count <= report->nans.count) return;
    report->nans = run->scan.nans;
    report->nans_are_kept = true;
}

bool run_frames(Run *run, Error *error) {
    const Request *request = run->request;
    int first = request->end_frame ? request->first_frame : run->job->first_frame;
    int end = request->end_frame ? request->end_frame : run->job->end_frame;
    Writer writer = {.run = run};
    bool ok = open_writer(&writer, end - first, error) && do_frames(&writer, first, end, error);
    close_writer(&writer);
    report_scan(run);
    if (ok && run->job->check) ok = check_pixels(run, (Moment){end - 1, 0}, error);
    if (ok && run->was_stopped)
        return fail(error, STATUS_INTERRUPTED, "interrupted after %d samples", run->samples);
    return ok;
}
