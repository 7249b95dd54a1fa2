#include "live/loop.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/outfile.h"
#include "base/pages.h"
#include "live/values.h"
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

static bool has_values(const Loop *loop) {
    return json_object_size(loop->values) > 0;
}

static void reload(Loop *loop) {
    const Job *flags = loop->command->flags;
    worker_stop(&loop->worker, SAVE_PATIENCE_SECONDS);
    worker_reload(&loop->worker);
    loop->command->started = clock_seconds();
    loop->state = LOOP_BUILDING;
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
    loop->values = json_object();
    loop->watcher = watcher_new(error);
    reload(loop);
    return loop->watcher && watcher_add(loop->watcher, source, strlen(source) + 1, error);
}

void loop_close(Loop *loop) {
    worker_close(&loop->worker);
    watcher_free(loop->watcher);
    preview_unref(loop->preview);
    description_unref(loop->description);
    json_decref(loop->values);
    json_decref(loop->viewed.values);
    g_free(loop->trace);
    g_free(loop->diagnostics);
}

// --- Choosing the next request ---

static bool is_running_film(const Loop *loop) {
    return loop->playhead.is_playing && loop->has_view && loop->has_audience && !loop_has_failed(loop);
}

// Whether the command line, as it stands, could render several frames.
static bool may_be_film(const Job *flags) {
    DestinationSummary outputs = destinations_summarize(flags);
    return outputs.count ? outputs.takes_frames : picture_frame_count(&flags->picture) > 1;
}

static bool has_pass_once(const Description *description) {
    for (guint i = 0; i < description->passes->len; i++)
        if (g_array_index(description->passes, DescribedPass, i).once) return true;
    return false;
}

// A wanted picture of a simulation, or of new files, is that of the present frame.
static bool is_next_frame_due(const Loop *loop) {
    bool owes_present_frame = loop->needs.picture && (loop->playhead.is_stateful || loop_owes_report(loop));
    return is_running_film(loop) && clock_seconds() >= loop->playhead.due && !owes_present_frame;
}

static Request view_request(Loop *loop) {
    Playhead *playhead = &loop->playhead;
    if (is_next_frame_due(loop)) playhead_advance(playhead);
    bool has_new_values = !json_equal(loop->values, loop->viewed.values);
    // What a pass has prepared once follows the values, unless a simulation has built on it.
    if (has_new_values && playhead->is_animated && !playhead->is_stateful && has_pass_once(loop->description))
        loop->needs.restart = true;
    bool goes_on = playhead->is_stateful && !loop->needs.restart && playhead->frame > loop->viewed.frame;
    loop->viewed.is_exact = !goes_on || (loop->viewed.is_exact && !has_new_values);
    loop->viewed.frame = playhead->frame;
    json_decref(loop->viewed.values);
    loop->viewed.values = json_copy(loop->values);

    bool as_it_stands = playhead->frame == playhead->first && !may_be_film(loop->command->flags);
    return (Request){.delivery = DELIVER_FLOATS,
                     .deliver_png = loop->command->flags->command.serve,
                     .progressive = loop->needs.picture,
                     .write_nothing = !(loop->needs.output && as_it_stands && !has_values(loop)),
                     .restart = loop->needs.restart,
                     .first_frame = playhead->frame,
                     .end_frame = as_it_stands ? 0 : playhead->frame + 1};
}

static Task choose_task(const Loop *loop) {
    if (loop_has_failed(loop) || watcher_due(loop->watcher) > 0) return TASK_NONE;
    bool lacks_frames = !loop->description && loop->has_view && may_be_film(loop->command->flags);
    if (loop->state == LOOP_BUILDING && (has_values(loop) || lacks_frames)) return TASK_DESCRIBE;
    if (loop->needs.picture) return TASK_VIEW;
    if (loop->needs.output) return TASK_WRITE;
    if (!loop->worker.pid && loop->builds >= BUILDS_A_WORKER) return TASK_DESCRIBE; // opens the device
    return is_running_film(loop) && clock_seconds() >= loop->playhead.due ? TASK_VIEW : TASK_NONE;
}

static Event start_task(Loop *loop, Task task) {
    const Job *flags = loop->command->flags;
    if (!loop->worker.pid) {
        worker_close(&loop->worker);
        loop->builds = 0;
        if (!worker_start(&loop->worker, flags, loop->command->words, WORKER_SPAWNED, &loop->report.error))
            return EVENT_FATAL;
    }
    Request request = {.action = task == TASK_DESCRIBE ? ACTION_PLAN : ACTION_RENDER, .restart = true};
    if (task == TASK_VIEW) request = view_request(loop);
    if (task == TASK_WRITE && flags->command.probe && !loop->has_view) request.delivery = DELIVER_FLOATS;
    request.describe = loop->state == LOOP_BUILDING;
    request.abandon_on_stop = true;
    loop->task = task;
    loop->sent = (SentRequest){.request = request};
    g_autoptr(GArray) overrides = request.overrides =
        task == TASK_VIEW ? values_to_overrides(loop->values) : NULL;
    watcher_begin_round(loop->watcher);
    worker_request(&loop->worker, request, loop->streams);
    loop->needs.restart = task != TASK_VIEW;
    if (task == TASK_VIEW) loop->needs.picture = false;
    loop->progress = (Progress){0};
    return EVENT_STATE;
}

// When the request in hand must make way for a viewer's wish, or 0.
static double cancel_time(const Loop *loop) {
    if (!loop->task || !loop->needs.picture || loop->worker.is_stopping || !loop->sent.running_since)
        return 0;
    return loop->sent.running_since +
           (loop->sent.has_delivered || loop->task == TASK_WRITE ? 0 : GRACE_SECONDS);
}

// --- What the worker says ---

static Event take_description(Loop *loop, const Message *message) {
    g_autoptr(Description) description = description_unpack(message->data);
    // With no entry there was no plan, and so nothing is known of parameters or frames.
    if (!description->entry) return EVENT_STATE;
    g_autoptr(Description) before = loop->description;
    loop->description = g_steal_pointer(&description);
    loop->state = LOOP_FIRST_RENDER;
    values_carry_over(loop->values, before, loop->description);
    bool has_moved = playhead_configure(&loop->playhead, loop->description);
    if (has_moved && loop->task == TASK_VIEW && loop->sent.request.end_frame) loop->needs.picture = true;
    return EVENT_DESCRIPTION;
}

static Event take_picture(Loop *loop, const Message *message) {
    g_autoptr(Preview) preview = preview_new();
    if (!message_picture(message, &preview->floats, &loop->report.error)) return EVENT_FATAL;
    preview->info = *(PictureInfo *)message->data;
    if (preview->info.png_bytes) {
        preview->png = pages_map(message->fds[1], preview->info.png_bytes, &loop->report.error);
        if (!preview->png) return EVENT_FATAL;
    }
    preview->serial = loop->preview ? loop->preview->serial + 1 : 1;
    preview->values = json_incref(loop->viewed.values);
    preview->description = description_ref(loop->description);
    preview->is_exact = loop->viewed.is_exact;
    preview_unref(loop->preview);
    loop->preview = g_steal_pointer(&preview);
    loop->sent.has_delivered = true;
    return EVENT_PICTURE;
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
    return task == TASK_DESCRIBE ? EVENT_STATE : take_success(loop, report);
}

static void copy_text(char **text, const char *with) {
    g_free(*text);
    *text = g_strdup(with);
}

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

static Event take_message(Loop *loop, const Message *message) {
    if (message->type == MESSAGE_DONE) return end_task(loop, message->data);
    if (message->type == MESSAGE_FILES)
        return watcher_add(loop->watcher, message->data, message->bytes, &loop->report.error) ? EVENT_NONE
                                                                                              : EVENT_FATAL;
    if (is_superseded(loop)) return EVENT_NONE;
    switch (message->type) {
    case MESSAGE_DESCRIPTION: return take_description(loop, message);
    case MESSAGE_PICTURE: return take_picture(loop, message);
    case MESSAGE_PROGRESS: loop->progress = *(Progress *)message->data; return EVENT_PROGRESS;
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
    Task task = loop->task ? TASK_NONE : choose_task(loop);
    return task ? start_task(loop, task) : EVENT_NONE;
}

int loop_wait_ms(const Loop *loop) {
    double save = watcher_due(loop->watcher);
    bool awaits_frame = !loop->task && save == 0 && is_running_film(loop);
    double times[] = {save, cancel_time(loop), awaits_frame ? loop->playhead.due : 0,
                      loop->task ? loop->worker.deadline : 0};
    double soonest = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        if (times[i] > 0) soonest = fmin(soonest, times[i]);
    return isinf(soonest) ? -1 : (int)ceil(fmax(soonest - clock_seconds(), 0) * 1e3);
}

// --- For viewers ---

const char *loop_status(const Loop *loop) {
    if (loop_has_failed(loop)) return "failed";
    if (loop->state == LOOP_BUILDING) return "building";
    if (loop->task == TASK_WRITE) return "writing";
    if (loop->playhead.is_playing) return "playing";
    return loop->task == TASK_VIEW || loop->needs.picture || loop->needs.output ? "rendering" : "ready";
}

bool loop_order(Loop *loop, json_t *order, Error *error) {
    Playhead *playhead = &loop->playhead;
    json_t *changes = NULL;
    json_int_t frame = playhead->frame;
    int resets = false;
    int plays = playhead->is_playing;
    json_error_t problem;
    if (json_unpack_ex(order, &problem, JSON_STRICT, "{s?o s?I s?b s?b}", "set", &changes, "frame", &frame,
                       "reset", &resets, "play", &plays) != 0)
        return fail(error, STATUS_USAGE, "%s; an order holds set, frame, reset or play", problem.text);
    if (frame < 0 || frame >= MAX(playhead_limit(playhead), 1))
        return fail(error, STATUS_USAGE, "there is no frame %lld", frame);
    if (changes && !values_change(loop->values, loop->description, changes, error)) return false;
    if (plays != playhead->is_playing) playhead_play(playhead, plays);
    if (resets) frame = playhead->first;
    // A simulation under way takes new values with its next frame: this one again would start it over.
    bool needs_picture =
        resets || frame != playhead->frame || (changes && !(playhead->is_stateful && is_running_film(loop)));
    playhead->frame = (int)frame;
    loop->needs.picture |= needs_picture;
    loop->needs.restart |= resets;
    if ((needs_picture || changes || plays) && loop->state == LOOP_RENDER_FAILED) loop->state = LOOP_READY;
    return true;
}
