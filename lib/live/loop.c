#include "live/loop.h"

#include "app/report.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/outfile.h"
#include "live/steering.h"
#include "sink/destinations.h"

#include <math.h>
#include <string.h>

// How long a kernel may ignore a stop before its worker is replaced. A new value waits longer than a save,
// because the driver may be compiling what it will need again.
#define SAVE_PATIENCE_SECONDS 0.3
#define VALUE_PATIENCE_SECONDS 3.0
// A render that has shown nothing yet gets this long, or a moving slider would never see a picture.
#define GRACE_SECONDS 0.5
// Drivers keep some memory for each program that they compile.
#define BUILDS_A_WORKER 50
#define TICK_SECONDS 1.0

static void reload(Loop *loop) {
    const Job *flags = loop->command->flags;
    worker_stop(&loop->worker, SAVE_PATIENCE_SECONDS);
    worker_reload(&loop->worker);
    loop->command->started = clock_seconds();
    loop->state = LOOP_BUILDING;
    loop->saves++;
    loop->needs.restart = true;
    loop->needs.picture = loop->has_view;
    loop->needs.output =
        flags->outputs.path || flags->outputs.saves->len > 0 || flags->outputs.stddev || !loop->has_view;
    loop->has_compiled = false;
    loop->build_seconds = 0;
    g_clear_pointer(&loop->diagnostics, g_free);
    if (loop->playhead.is_stateful && loop->playhead.is_playing) loop->playhead.frame = loop->playhead.first;
}

bool loop_open(Loop *loop, Error *error) {
    const char *source = loop->command->flags->picture.source;
    loop->tuning = tuning_new();
    loop->viewed.tuning = tuning_new();
    loop->watcher = watcher_new(error);
    reload(loop);
    return loop->watcher && watcher_add(loop->watcher, source, strlen(source) + 1, error);
}

void loop_close(Loop *loop) {
    worker_close(&loop->worker);
    watcher_free(loop->watcher);
    preview_unref(loop->preview);
    description_unref(loop->description);
    tuning_clear(&loop->tuning);
    tuning_clear(&loop->viewed.tuning);
    input_queue_clear(&loop->inputs);
    lending_pool_clear(&loop->pictures);
    g_free(loop->faults);
    g_free(loop->untold_warnings);
    g_free(loop->trace);
    g_free(loop->diagnostics);
}

// --- Choosing the next request ---

// Whether the command line, as it stands, could render several frames.
static bool may_be_film(const Job *flags) {
    DestinationSummary outputs = destinations_summarize(flags);
    return outputs.count ? outputs.takes_frames : picture_frame_count(&flags->picture) > 1;
}

static bool is_next_frame_due(const Loop *loop) {
    return loop_is_playing(loop) && clock_seconds() >= loop->playhead.due;
}

// A simulation that plays takes its input as its frames come.
static bool is_input_due(const Loop *loop) {
    if (!loop->playhead.is_stateful) return input_queue_waits(&loop->inputs);
    return (input_queue_waits(&loop->inputs) || loop->needs.next_frame) && !loop_is_playing(loop);
}

// Returns whether the frame has taken input.
static bool choose_frame(Loop *loop) {
    Playhead *playhead = &loop->playhead;
    // A wanted picture of a simulation, or of new files, is that of the present frame.
    if (loop->needs.picture && (playhead->is_stateful || loop_owes_report(loop))) return false;
    if (is_next_frame_due(loop))
        playhead_advance(playhead);
    else if (playhead->is_stateful && is_input_due(loop))
        playhead->frame++; // even past the end, as the start would erase what the hand has done
    return input_queue_take(&loop->inputs, loop->description, loop->tuning.values);
}

static Request delivery_request(const Loop *loop) {
    const Tuning *tuning = &loop->tuning;
    Request request = {.delivery = DELIVER_FLOATS,
                       .deliver_png = loop->command->flags->command.serve && tuning->exposure_stops == 0 &&
                                      !*tuning->buffer,
                       .is_live = true,
                       .write_nothing = true};
    g_strlcpy(request.buffer, tuning->buffer, sizeof request.buffer);
    return request;
}

static Request view_request(Loop *loop) {
    Playhead *playhead = &loop->playhead;
    ViewedMoment *viewed = &loop->viewed;
    bool has_input = choose_frame(loop);
    bool has_new_values = tuning_has_other_values(&loop->tuning, &viewed->tuning);
    // What an earlier frame has prepared follows the values, unless a simulation has built on it.
    if (has_new_values && loop->description && loop->description->keeps_buffers && playhead->is_animated &&
        !playhead->is_stateful)
        loop->needs.restart = true;
    bool goes_on = playhead->is_stateful && !loop->needs.restart && playhead->frame > viewed->frame;
    viewed->is_exact = !goes_on || (viewed->is_exact && !has_new_values);
    viewed->has_input = goes_on && (viewed->has_input || has_input);
    viewed->frame = playhead->frame;
    tuning_clear(&viewed->tuning);
    viewed->tuning = tuning_copy(&loop->tuning);

    bool as_it_stands = playhead->frame == playhead->first && !may_be_film(loop->command->flags);
    Request request = delivery_request(loop);
    request.progressive = loop->needs.picture || loop->needs.look || (has_input && !playhead->is_stateful);
    request.write_nothing = !(loop->needs.output && as_it_stands && !tuning_has_values(&loop->tuning));
    request.restart = loop->needs.restart;
    request.first_frame = playhead->frame;
    request.end_frame = as_it_stands ? 0 : playhead->frame + 1;
    loop->needs = (Needs){.output = loop->needs.output};
    return request;
}

static Request look_request(Loop *loop) {
    Request request = delivery_request(loop);
    request.action = ACTION_LOOK;
    loop->needs.look = false;
    return request;
}

// The job as it stands, without the viewer's choices.
static Request plain_request(Loop *loop, Task task) {
    bool is_probed = task == TASK_WRITE && loop->command->flags->command.probe && !loop->has_view;
    loop->needs.restart = true;
    return (Request){.action = task == TASK_DESCRIBE ? ACTION_PLAN : ACTION_RENDER,
                     .delivery = is_probed ? DELIVER_FLOATS : DELIVER_NOTHING,
                     .restart = true};
}

static Task choose_task(const Loop *loop) {
    if (loop_has_failed(loop) || watcher_due(loop->watcher) > 0) return TASK_NONE;
    bool lacks_frames = !loop->description && loop->has_view && may_be_film(loop->command->flags);
    if (loop->state == LOOP_BUILDING && (tuning_has_values(&loop->tuning) || lacks_frames))
        return TASK_DESCRIBE;
    if (loop->needs.picture || is_input_due(loop)) return TASK_VIEW;
    if (loop->needs.look) return loop->viewed.is_on_device && loop->worker.pid ? TASK_LOOK : TASK_VIEW;
    if (loop->needs.output) return TASK_WRITE;
    if (!loop->worker.pid && loop->builds >= BUILDS_A_WORKER) return TASK_DESCRIBE; // opens the device
    return is_next_frame_due(loop) ? TASK_VIEW : TASK_NONE;
}

static Event start_task(Loop *loop, Task task) {
    const Job *flags = loop->command->flags;
    if (!loop->worker.pid) {
        worker_close(&loop->worker);
        loop->builds = 0;
        if (!worker_start(&loop->worker, flags, loop->command->words, WORKER_SPAWNED, &loop->report.error))
            return EVENT_FATAL;
    }
    Request request = task == TASK_VIEW   ? view_request(loop)
                      : task == TASK_LOOK ? look_request(loop)
                                          : plain_request(loop, task);
    request.describe = loop->state == LOOP_BUILDING;
    request.abandon_on_stop = true;
    double now = clock_seconds();
    loop->task = task;
    loop->sent = (SentRequest){.request = request, .silent_since = now, .next_tick = now + TICK_SECONDS};
    loop->viewed.is_on_device = false;
    g_autoptr(GArray) overrides = request.overrides =
        request.is_live ? tuning_overrides(&loop->viewed.tuning, loop->description, loop->viewed.frame)
                        : NULL;
    watcher_begin_round(loop->watcher);
    worker_request(&loop->worker, request, loop->streams);
    loop->progress = (Progress){0};
    return EVENT_STATE;
}

// A simulation cannot go on from a frame that was cut short, so it finishes one that leads to the wanted one.
static bool is_other_picture_wanted(const Loop *loop) {
    const Needs *needs = &loop->needs;
    if (!loop->playhead.is_stateful) return needs->picture || needs->look || is_input_due(loop);
    bool leads_there =
        loop->task == TASK_VIEW && !needs->restart && loop->playhead.frame > loop->viewed.frame;
    return needs->picture && (!leads_there || loop->sent.has_delivered);
}

// When the request in hand must make way for a viewer's wish, or 0.
static double cancel_time(const Loop *loop) {
    if (!loop->task || !is_other_picture_wanted(loop) || loop->worker.is_stopping ||
        !loop->sent.running_since)
        return 0;
    return loop->sent.running_since +
           (loop->sent.has_delivered || loop->task == TASK_WRITE ? 0 : GRACE_SECONDS);
}

// --- What the worker says ---

// Each request brings the same warnings again.
static Event take_diagnostics(Loop *loop, const char *text) {
    const char *before = loop->diagnostics ? loop->diagnostics : "";
    if (watcher_due(loop->watcher) > 0 || strstr(before, text)) return EVENT_NONE;
    char *all = g_strconcat(before, text, NULL);
    loop->new_diagnostics = all + strlen(before);
    g_free(loop->diagnostics);
    loop->diagnostics = all;
    return EVENT_DIAGNOSTICS;
}

static Event take_description(Loop *loop, const Message *message) {
    g_autoptr(Description) description = description_unpack(message->data);
    // With no entry there was no plan, and so nothing is known of parameters or frames.
    if (!description->entry) return EVENT_STATE;
    g_autoptr(Description) before = loop->description;
    loop->description = g_steal_pointer(&description);
    loop->state = LOOP_FIRST_RENDER;
    if (command_is_interactive(&loop->command->flags->command))
        loop->untold_warnings = steering_warnings(loop->description);
    tuning_carry_over(&loop->tuning, before, loop->description);
    bool has_moved =
        playhead_configure(&loop->playhead, loop->description, json_object_size(loop->tuning.keyframes) > 0);
    if (loop->task == TASK_VIEW && !loop->sent.request.end_frame) loop->viewed.frame = loop->playhead.first;
    if (has_moved && loop->task == TASK_VIEW && loop->sent.request.end_frame) loop->needs.picture = true;
    return EVENT_DESCRIPTION;
}

// In the command line's words.
static void note_faults(Loop *loop) {
    const PictureInfo *info = &loop->preview->info;
    g_clear_pointer(&loop->faults, g_free);
    if (info->nans.count == 0 && info->dropped.count == 0) return;
    g_autofree Report *report = g_new0(Report, 1);
    report->width = info->picture_width;
    report->nans = info->nans;
    report->dropped = info->dropped;
    loop->faults = report_faults(loop->command->flags, report);
}

static Event take_picture(Loop *loop, const Message *message) {
    const Request *request = &loop->sent.request;
    Preview *preview =
        preview_of_message(message, request->is_live ? &loop->pictures : NULL, &loop->report.error);
    if (!preview) return EVENT_FATAL;
    preview->serial = loop->preview ? loop->preview->serial + 1 : 1;
    preview->tuning = tuning_copy(&loop->viewed.tuning);
    preview->tuning.exposure_stops = loop->tuning.exposure_stops;
    g_strlcpy(preview->tuning.buffer, preview->info.numbers ? request->buffer : "",
              sizeof preview->tuning.buffer);
    preview->description = description_ref(loop->description);
    preview->is_exact = loop->viewed.is_exact;
    preview_unref(loop->preview);
    loop->preview = preview;
    note_faults(loop);
    loop->sent.has_delivered = true;
    loop->sent.silent_since = clock_seconds();
    loop->progress.frames_to_simulate = 0;
    return EVENT_PICTURE;
}

static Event take_progress(Loop *loop, const Progress *progress) {
    loop->progress = *progress;
    if (loop->task == TASK_WRITE) loop->sent.silent_since = clock_seconds();
    return EVENT_PROGRESS;
}

static bool is_beyond_editing(const Loop *loop) {
    const char *output = loop->command->flags->outputs.path;
    Status status = loop->report.error.status;
    bool has_no_device = status == STATUS_DEVICE && !loop->description && !*loop->report.device.name;
    return has_no_device || (status == STATUS_OUTPUT && output && outfile_is_stdout(output));
}

// Whether the request in hand is about files that have been saved again since.
static bool is_superseded(const Loop *loop) {
    return loop->worker.is_stopping && loop->state == LOOP_BUILDING;
}

static Event take_failure(Loop *loop, const Report *report) {
    bool is_building = loop->state == LOOP_BUILDING;
    if (loop->needs.picture && !is_building) return EVENT_STATE; // the viewer has moved on
    loop->report = *report;
    loop->state = is_building ? LOOP_BUILD_FAILED : LOOP_RENDER_FAILED;
    // Otherwise each move of a slider would try a file that cannot be written.
    if (report->error.status == STATUS_OUTPUT) loop->needs.output = false;
    return is_beyond_editing(loop) ? EVENT_FATAL : EVENT_REPORT;
}

// A save is reported once: when its output is written or, if it needs none, with its first picture.
static Event take_success(Loop *loop, const Report *report) {
    watcher_end_round(loop->watcher);
    loop->report = *report;
    bool is_report_due = loop->needs.output ? !loop->sent.request.write_nothing : loop_owes_report(loop);
    if (!is_report_due) return EVENT_STATE;
    loop->needs.output = false;
    loop->state = LOOP_READY;
    loop->report.compiled = loop->has_compiled;
    loop->report.build_seconds = loop->build_seconds;
    if (loop->builds >= BUILDS_A_WORKER) worker_close(&loop->worker);
    return EVENT_REPORT;
}

static Event end_task(Loop *loop, const Report *report) {
    Task task = loop->task;
    Status status = report->error.status;
    loop->task = TASK_NONE;
    if (report->compiled || status == STATUS_BUILD) loop->builds++;
    loop->has_compiled |= report->compiled;
    loop->build_seconds += report->build_seconds;
    // A file that is being saved may have been read half-way.
    bool is_outdated = watcher_due(loop->watcher) > 0 || is_superseded(loop);
    if (task == TASK_NONE || is_outdated || status == STATUS_INTERRUPTED) return EVENT_STATE;
    if (status != STATUS_OK) return take_failure(loop, report);
    loop->viewed.is_on_device = loop->sent.request.is_live;
    return task == TASK_DESCRIBE || task == TASK_LOOK ? EVENT_STATE : take_success(loop, report);
}

static void copy_text(char **text, const char *with) {
    g_free(*text);
    *text = g_strdup(with);
}

static Event take_message(Loop *loop, const Message *message) {
    if (message->type == MESSAGE_DONE) return end_task(loop, message->data);
    if (message->type == MESSAGE_FILES)
        return watcher_add(loop->watcher, message->data, message->bytes, &loop->report.error) ? EVENT_NONE
                                                                                              : EVENT_FATAL;
    if (is_superseded(loop)) return EVENT_NONE;
    switch (message->type) {
    case MESSAGE_DESCRIPTION: return take_description(loop, message);
    case MESSAGE_PICTURE: return take_picture(loop, message);
    case MESSAGE_PROGRESS: return take_progress(loop, message->data);
    case MESSAGE_TRACE: copy_text(&loop->trace, message->data); return EVENT_NONE;
    case MESSAGE_STAGE:
        if (loop->worker.stage.stage != STAGE_RUNNING) return EVENT_NONE;
        if (!loop->sent.running_since) loop->sent.running_since = clock_seconds();
        copy_text(&loop->trace, NULL);
        return EVENT_NONE;
    case MESSAGE_DIAGNOSTICS: return take_diagnostics(loop, message->data);
    default: return EVENT_NONE;
    }
}

Event loop_next(Loop *loop) {
    g_autofree char *warnings = g_steal_pointer(&loop->untold_warnings);
    if (warnings && take_diagnostics(loop, warnings)) return EVENT_DIAGNOSTICS;
    for (;;) {
        if (watcher_take_save(loop->watcher)) {
            reload(loop);
            return EVENT_STATE;
        }
        double cancel = cancel_time(loop);
        if (cancel > 0 && clock_seconds() >= cancel) worker_stop(&loop->worker, VALUE_PATIENCE_SECONDS);
        g_auto(Message) message = {0};
        if (!worker_next(&loop->worker, &message)) break;
        Event event = take_message(loop, &message);
        if (event) return event;
    }
    if (loop->task && clock_seconds() >= loop->sent.next_tick) {
        loop->sent.next_tick = clock_seconds() + TICK_SECONDS;
        return EVENT_TICK;
    }
    Task task = loop->task ? TASK_NONE : choose_task(loop);
    return task ? start_task(loop, task) : EVENT_NONE;
}

int loop_wait_ms(const Loop *loop) {
    double save = watcher_due(loop->watcher);
    bool awaits_frame = !loop->task && save == 0 && loop_is_playing(loop);
    double times[] = {save, cancel_time(loop), awaits_frame ? loop->playhead.due : 0,
                      loop->task ? loop->worker.deadline : 0, loop->task ? loop->sent.next_tick : 0};
    double soonest = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        if (times[i] > 0) soonest = fmin(soonest, times[i]);
    return isinf(soonest) ? -1 : (int)ceil(fmax(soonest - clock_seconds(), 0) * 1e3);
}
