// --watch, alone or with --show, --serve and --window: runs the live loop, and passes its events to the
// views.
#include "app/describe.h"
#include "app/probe.h"
#include "app/progress.h"
#include "app/report.h"
#include "app/show.h"
#include "base/outfile.h"
#include "live/loop_news.h"
#include "live/orders.h"
#include "live/screen.h"
#include "live/server.h"
#include "live/status.h"
#include "live/window.h"
#include "sink/destinations.h"

#include <poll.h>
#include <unistd.h>

// After this long, a log is told that a kernel has not ended.
#define LONG_SILENCE_SECONDS 5

typedef struct {
    Loop loop;
    Server *server;
    PageState *page;
    Window *window;
    int64_t version; // of the last news
    Screen screen;   // --show on a terminal
    Showing showing; // --show elsewhere
    ProgressBar bar;
    json_t *extra;        // for --json
    int faulty_save;      // the last whose faults were printed
    double noted_silence; // the start of the last silence that was
    bool is_changed, has_quit;
} Live;

static bool open_views(Live *live, Error *error) {
    Command *command = live->loop.command;
    const Job *flags = command->flags;
    bool owns_screen = flags->command.show && isatty(STDOUT_FILENO);
    if (flags->command.serve && destinations_use_stdout(flags))
        return fail(error, STATUS_USAGE,
                    "--serve prints its address on standard output; name a file in place of -");
    if (owns_screen ? !screen_open(&live->screen, error) : !showing_open(&live->showing, error)) return false;
    if (flags->command.window) {
        live->window = window_open(error);
        if (!live->window) return false;
    }
    if (flags->command.serve) {
        live->server = server_start(flags->command.port, error);
        if (!live->server) return false;
        live->page = server_page_state(live->server);
        live->screen.address = server_address(live->server);
        g_autoptr(GString) line = g_string_new(server_address(live->server));
        if (!show_text(g_string_append_c(line, '\n'), error)) return false;
    }
    if (!owns_screen) return true;
    if (live->screen.printed >= 0) live->loop.streams.kernel_printf = live->screen.printed;
    screen_enter(&live->screen);
    return true;
}

// Frames that merely play are not printed.
static bool print_picture(Live *live, Error *error) {
    const Loop *loop = &live->loop;
    const Job *flags = loop->command->flags;
    const Preview *preview = loop->preview;
    if (!preview->info.is_final || (loop->has_view && !loop->sent.request.progressive)) return true;
    if (flags->command.show && !showing_draw(&live->showing, &preview->floats, preview_tone(preview), error))
        return false;
    if (preview->info.numbers) return true; // --probe is about the picture
    if (flags->command.probe && flags->command.json)
        json_object_set_new(live->extra, "probe", probe_to_json(flags, &preview->floats, loop->trace));
    if (flags->command.probe && !flags->command.json) probe_print(flags, &preview->floats, loop->trace);
    return true;
}

// Once for each save. A picture that is written has them in its report.
static void print_faults(Live *live) {
    const Loop *loop = &live->loop;
    if (!loop->faults || live->faulty_save == loop->saves || !loop->preview->info.is_final) return;
    live->faulty_save = loop->saves;
    if (!loop->command->flags->outputs.path) fputs(loop->faults, stderr);
}

static void print_silence(Live *live) {
    const Loop *loop = &live->loop;
    const Job *flags = loop->command->flags;
    if (loop_silent_seconds(loop) < LONG_SILENCE_SECONDS || live->noted_silence == loop->sent.silent_since ||
        flags->command.quiet)
        return;
    live->noted_silence = loop->sent.silent_since;
    g_autofree char *notice = loop_notice(loop);
    progress_erase(&live->bar);
    fprintf(stderr, "runcl: note: %s: %s\n", flags->picture.source, notice);
}

// Without a screen, each event is printed in its turn.
static bool print_event(Live *live, Event event, Error *error) {
    const Loop *loop = &live->loop;
    const Job *flags = loop->command->flags;
    if (event == EVENT_PROGRESS && loop_owes_report(loop)) progress_draw(&live->bar, &loop->progress);
    if (event == EVENT_TICK) print_silence(live);
    if (event == EVENT_PROGRESS || event == EVENT_TICK) return true;
    progress_erase(&live->bar);
    if (event == EVENT_STATE && !loop->task) live->bar = progress_bar(flags);
    if (event == EVENT_DIAGNOSTICS) fputs(loop->new_diagnostics, stderr);
    if (event == EVENT_DESCRIPTION && flags->command.describe && flags->command.json)
        json_object_update_new(live->extra, description_to_json(loop->description));
    if (event == EVENT_DESCRIPTION && flags->command.describe && !flags->command.json)
        description_print(loop->description);
    if (event == EVENT_PICTURE) print_faults(live);
    if (event == EVENT_PICTURE && !print_picture(live, error)) return false;
    if (event == EVENT_REPORT) {
        report_print(loop->command, &loop->report, live->extra);
        json_object_clear(live->extra);
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) || outfile_fail("-", error);
}

static void note_on_screen(Live *live, Event event) {
    const Loop *loop = &live->loop;
    if (event == EVENT_PICTURE) screen_take_remarks(&live->screen, loop);
    if (isatty(STDERR_FILENO)) return;
    Job flags = *loop->command->flags;
    flags.command.json = false; // standard output is the screen
    if (event == EVENT_DIAGNOSTICS) fputs(loop->new_diagnostics, stderr);
    if (event == EVENT_REPORT)
        report_print(&(Command){.flags = &flags, .started = loop->command->started}, &loop->report, NULL);
}

// A bounded number, so that keys and signals have their turn however fast the pictures come.
static bool take_events(Live *live, bool *has_more, Error *error) {
    const int max_events = 8;
    live->loop.has_audience = live->screen.is_entered ||
                              (live->page && page_state_has_audience(live->page)) ||
                              (live->window && window_is_visible(live->window));
    for (int i = 0; i < max_events; i++) {
        Event event = loop_next(&live->loop);
        *has_more = event != EVENT_NONE;
        if (event == EVENT_NONE) break;
        if (event == EVENT_FATAL) {
            *error = live->loop.report.error;
            return false;
        }
        live->is_changed = true;
        if (live->screen.is_entered)
            note_on_screen(live, event);
        else if (!print_event(live, event, error))
            return false;
    }
    return true;
}

static void publish(Live *live) {
    if (!live->page && !live->window) return;
    g_autoptr(News) news = loop_news(&live->loop, ++live->version);
    if (live->page) page_state_publish(live->page, news);
    if (live->window) window_show(live->window, news);
}

static void take_page_order(Live *live) {
    json_t *order = page_state_order(live->page);
    if (!order) return;
    Error error;
    bool ok = loop_order(&live->loop, order, &error);
    if (ok) publish(live);
    page_state_answer(live->page, ok ? NULL : &error);
    live->is_changed |= ok;
}

// A refusal can only mean that an edit has overtaken the order.
static void take_window_orders(Live *live) {
    for (json_t *order = NULL; (order = window_next_order(live->window)); json_decref(order))
        loop_order(&live->loop, order, &(Error){0});
    live->has_quit |= window_has_closed(live->window);
    live->is_changed = true;
}

static bool wait_for_input(Live *live, int wait_ms, Error *error) {
    Loop *loop = &live->loop;
    Screen *screen = &live->screen;
    enum { SIGNALS, WORKER, WATCHER, PAGE, WINDOW, TERMINAL, KEYS };
    struct pollfd sources[] = {
        [SIGNALS] = {loop->command->signals, POLLIN, 0},
        [WORKER] = {loop->worker.pid ? loop->worker.channel : -1, POLLIN, 0},
        [WATCHER] = {watcher_fd(loop->watcher), POLLIN, 0},
        [PAGE] = {live->page ? page_state_fd(live->page) : -1, POLLIN, 0},
        [WINDOW] = {live->window ? window_fd(live->window) : -1, POLLIN, 0},
        [TERMINAL] = {screen->is_entered ? screen->signals : -1, POLLIN, 0},
        [KEYS] = {screen->is_entered ? screen->keys : -1, POLLIN, 0},
    };
    poll(sources, G_N_ELEMENTS(sources), wait_ms);
    if (sources[SIGNALS].revents && command_take_signal(loop->command))
        return fail(error, STATUS_INTERRUPTED, "interrupted");
    if (sources[PAGE].revents) take_page_order(live);
    if (sources[WINDOW].revents) take_window_orders(live);
    if (sources[KEYS].revents) live->has_quit |= !screen_take_keys(screen, loop);
    if (sources[TERMINAL].revents) screen_take_signal(screen, loop);
    live->is_changed |= sources[KEYS].revents || sources[TERMINAL].revents;
    return true;
}

static bool run(Live *live, Error *error) {
    while (!live->has_quit) {
        bool has_more = false;
        if (!take_events(live, &has_more, error)) return false;
        if (live->is_changed) publish(live);
        if (live->is_changed && live->screen.is_entered && !screen_draw(&live->screen, &live->loop, error))
            return false;
        live->is_changed = false;
        if (!wait_for_input(live, has_more ? 0 : loop_wait_ms(&live->loop), error)) return false;
    }
    return true;
}

int command_watch(Command *command) {
    const Job *flags = command->flags;
    g_autofree Live *live = g_new0(Live, 1);
    live->showing.command = live->loop.command = command;
    live->loop.streams = command->streams;
    live->loop.has_view = flags->command.show || command_is_interactive(&flags->command);
    live->bar = progress_bar(flags);
    live->extra = json_object();
    g_autofree Report *ending = g_new0(Report, 1);
    bool ok = loop_open(&live->loop, &ending->error) && open_views(live, &ending->error) &&
              run(live, &ending->error);
    progress_erase(&live->bar);
    screen_close(&live->screen);
    showing_clear(&live->showing);
    window_close(live->window);
    server_stop(live->server);
    loop_close(&live->loop);
    json_decref(live->extra);
    return ok ? STATUS_OK : report_print(command, ending, NULL);
}
