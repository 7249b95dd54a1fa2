// run_frames(): the loop over frames, and the way from each to its files.
#include "run/run.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/json.h"
#include "run/embed.h"
#include "run/inspect.h"
#include "sink/frame_queue.h"

#include <string.h>

typedef struct {
    Run *run;
    bool writes;
    Destination destination;
    Target target;
    FrameList *frame_list;
    uint64_t faults_before; // the present frame
    Film *film;             // for several frames, or a video
    FrameQueue *queue;      // likewise
    Readback *readback;     // otherwise
    Outfile held_output, held_deviation;
} Writer;

static char *recipe_of(Run *run) {
    if (!run->job->outputs.embed || !embed_check_frame(run)) return NULL;
    g_autofree InputOrigin *inputs = renderer_input_origins(run->renderer);
    int samples = run->job->picture.bands ? run->job->picture.samples : run->samples;
    return recipe_text(run->plan, run->source, inputs,
                       (Outcome){run->renderer->width, run->renderer->height, run->frame,
                                 picture_takes_samples(&run->job->picture) ? samples : 0},
                       run->job->outputs.path);
}

// Of all that decides the bytes of the frames.
static Hash film_identity(const Writer *writer) {
    const Job *job = writer->run->job;
    g_autoptr(json_t) all =
        json_pack("[o iff if ii b s]", run_identity(writer->run, 0), job->picture.samples, job->picture.noise,
                  job->picture.budget_seconds, job_tone(job).curve, job->outputs.exposure_stops,
                  job->outputs.depth == DEPTH_16, job->outputs.compression == COMPRESSION_SMALL,
                  job->outputs.embed, writer->destination.format->name);
    if (job->outputs.stddev) json_array_append_new(all, json_text(job->outputs.stddev));
    g_autofree char *text = json_dumps(all, JSON_COMPACT | JSON_SORT_KEYS);
    return hash_bytes(text, strlen(text));
}

// For what is opened anew for each frame: a named pipe's reader would take the first close for the end.
static bool hold_open(Outfile *file, const Destination *destination, const Run *run, Error *error) {
    g_autofree char *path = destination_path(destination, 0);
    return !destination->is_stream || picture_frame_count(&run->job->picture) == 1 ||
           outfile_open(file, path, run->stdout_fd, error);
}

static Image shape_of(const Writer *writer) {
    const Renderer *renderer = writer->run->renderer;
    return image_view(NULL, renderer->width, renderer->height, writer->target.type, writer->target.channels);
}

static bool open_writer(Writer *writer, int frames, Error *error) {
    Run *run = writer->run;
    const Job *job = run->job;
    writer->writes = job->outputs.path && !run->request->write_nothing;
    Destination deviation;
    if (job->outputs.stddev && !run->request->write_nothing &&
        (!destination_of_picture(job->outputs.stddev, &deviation, error) ||
         !hold_open(&writer->held_deviation, &deviation, run, error)))
        return false;
    if (!writer->writes) return true;
    if (!destination_of_output(job, &writer->destination, error)) return false;
    writer->target = destination_target(&writer->destination, job, run->renderer->pixels.channels);
    if (picture_frame_count(&job->picture) > 1 && (job->outputs.checkpoint || job->outputs.shard_count)) {
        writer->frame_list = frame_list_open(job, &writer->destination, film_identity(writer), error);
        if (!writer->frame_list) return false;
    }
    if (job->picture.bands || (frames == 1 && !writer->destination.video)) {
        writer->readback = readback_new(run->session->device, writer->target, true);
        return hold_open(&writer->held_output, &writer->destination, run, error);
    }
    writer->film = film_open(&writer->destination, shape_of(writer), job->picture.fps, run->stdout_fd, error);
    if (writer->film)
        writer->queue = frame_queue_new(run->session->device, job, writer->target, writer->film);
    return writer->film != NULL;
}

static void close_writer(Writer *writer) {
    if (writer->film) film_abandon(writer->film);
    frame_queue_free(writer->queue);
    film_free(writer->film);
    readback_free(writer->readback);
    frame_list_free(writer->frame_list);
    outfile_discard(&writer->held_output);
    outfile_discard(&writer->held_deviation);
}

static bool encode_canvas(Writer *writer, PictureFile *picture, Error *error) {
    Run *run = writer->run;
    Canvas canvas;
    if (!run_canvas(run, &canvas, error)) return false;
    int top_row = renderer_band_top_row(run->renderer);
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
    bool scans = run->job->command.strict || run->job->command.expect;
    return ok && (!scans || scan_canvas(run, error));
}

static bool render_bands(Writer *writer, PictureFile *picture, Error *error) {
    Run *run = writer->run;
    Renderer *renderer = run->renderer;
    int count = (renderer->height - 1) / renderer->band_rows + 1;
    bool backwards = writer->writes && writer->destination.format->bottom_first != run->job->picture.flip;
    for (int i = 0; i < count; i++) {
        renderer->band_first_row = (backwards ? count - 1 - i : i) * renderer->band_rows;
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
static const FrameList *frame_list_for_frame(const Writer *writer) {
    bool fails = writer->run->job->command.strict && count_faults(writer->run) > writer->faults_before;
    return fails ? NULL : writer->frame_list;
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
           (run->job->picture.bands ? render_bands(writer, &picture, error)
                                    : encode_canvas(writer, &picture, error)) &&
           picture_file_commit(&picture, &run->report->nans, error) &&
           frame_list_add(frame_list_for_frame(writer), run->frame, error);
}

static bool write_deviation(Run *run, Error *error) {
    const Renderer *renderer = run->renderer;
    g_auto(SampleStats) stats = {0};
    return stats_new(&stats, renderer->width, renderer->height, renderer->pixels.channels, error) &&
           accumulator_read(run->accumulator, &stats, error) &&
           deviation_write(run->job, &stats, run->frame, run->stdout_fd, error);
}

static bool hand_over(Writer *writer, Error *error) {
    Run *run = writer->run;
    const Request *request = run->request;
    Canvas canvas;
    if (request->delivery && !run_deliver_picture(run, true, error)) return false;
    if (request->deliver_stats && picture_takes_samples(&run->job->picture) && !run_deliver_stats(run, error))
        return false;
    if (run->job->outputs.stddev && !request->write_nothing && !write_deviation(run, error)) return false;
    if (!writer->queue) return !writer->writes || write_still(writer, error);
    return run_canvas(run, &canvas, error) &&
           frame_queue_add(writer->queue, &canvas, run->frame, recipe_of(run), frame_list_for_frame(writer),
                           error);
}

static bool do_frame(Writer *writer, Error *error) {
    Run *run = writer->run;
    run->frame_started = clock_seconds();
    run->frame_part = 0;
    writer->faults_before = count_faults(run);
    double rendered_before = run->report->render_seconds;
    run_announce(run, STAGE_RUNNING);
    bool ok = false;
    if (run->job->picture.bands) {
        ok = writer->writes ? write_still(writer, error) : render_bands(writer, NULL, error);
    } else if (run->job->command.probe ? trace_frame(run, render, error) : render(run, error)) {
        if (!run->accumulator) run_announce(run, STAGE_WRITING);
        ok = hand_over(writer, error);
    }
    run->report->write_seconds +=
        clock_seconds() - run->frame_started - (run->report->render_seconds - rendered_before);
    run->report->frames += ok;
    run->report->last_frame = run->frame;
    run->report->samples = picture_takes_samples(&run->job->picture) ? run->samples : 0;
    run->report->noise = run->noise;
    return ok;
}

static bool is_in_share(const Job *job, int frame) {
    return !job->outputs.shard_count || picture_frame_count(&job->picture) == 1 ||
           (frame - job->picture.first_frame) % job->outputs.shard_count == job->outputs.shard;
}

static bool do_frames(Writer *writer, int first, int end, Error *error) {
    Run *run = writer->run;
    run->progress.frames = (end - first - 1) / MAX(run->job->outputs.shard_count, 1) + 1;
    for (run->frame = first;
         run->frame < end && (run->request->end_sample || run->frame < run->session->limit); run->frame++) {
        if (!is_in_share(run->job, run->frame)) continue;
        if (writer->frame_list && frame_list_has(writer->frame_list, run->frame))
            run->report->frames_skipped++;
        else if (!do_frame(writer, error))
            return false;
        run->progress.frames_done++;
        run->frame_part = 0;
        if (run->frame + 1 < end) run_show_progress(run, 0);
    }
    double started = clock_seconds();
    bool ok = !writer->queue || (frame_queue_finish(writer->queue, &run->report->nans, error) &&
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
    int first = request->end_frame ? request->first_frame : run->job->picture.first_frame;
    int end = request->end_frame ? request->end_frame : run->job->picture.end_frame;
    Writer writer = {.run = run};
    bool ok = open_writer(&writer, end - first, error) && do_frames(&writer, first, end, error);
    close_writer(&writer);
    report_scan(run);
    if (ok && run->job->command.check) ok = check_pixels(run, (Moment){end - 1, 0}, error);
    if (ok && run->was_stopped)
        return fail(error, STATUS_INTERRUPTED, "interrupted after %d samples", run->samples);
    return ok;
}
