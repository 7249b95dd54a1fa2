// --watch, alone or with --show and --serve: runs the live loop, and passes its events to the views.
#include "app/describe.h"
#include "app/probe.h"
#include "app/progress.h"
#include "app/report.h"
#include "app/show.h"
#include "base/outfile.h"
#include "live/page.h"
#include "live/screen.h"
#include "live/server.h"
#include "sink/destinations.h"

#include <poll.h>
#include <unistd.h>

typedef struct {
    Loop loop;
    Server *server;
    PageState *page;
    Screen screen;   // --show on a terminal
    Showing showing; // --show elsewhere
    ProgressBar bar;
    json_t *extra; // for --json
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
    if (flags->command.show && !showing_draw(&live->showing, &preview->floats, preview->info.tone, error))
        return false;
    if (flags->command.probe && flags->command.json)
        json_object_set_new(live->extra, "probe", probe_to_json(flags, &preview->floats, loop->trace));
    if (flags->command.probe && !flags->command.json) probe_print(flags, &preview->floats, loop->trace);
    return true;
}

// Without a screen, each event is printed in its turn.
static bool print_event(Live *live, Event event, Error *error) {
    const Loop *loop = &live->loop;
    const Job *flags = loop->command->flags;
    if (event == EVENT_PROGRESS && loop_owes_report(loop)) progress_draw(&live->bar, &loop->progress);
    if (event == EVENT_PROGRESS) return true;
    progress_erase(&live->bar);
    if (event == EVENT_STATE && !loop->task) live->bar = progress_bar(flags);
    if (event == EVENT_DIAGNOSTICS) fputs(loop->new_diagnostics, stderr);
    if (event == EVENT_DESCRIPTION && flags->command.describe && flags->command.json)
        json_object_update_new(live->extra, description_to_json(loop->description));
    if (event == EVENT_DESCRIPTION && flags->command.describe && !flags->command.json)
        description_print(loop->description);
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
    live->loop.has_audience = live->screen.is_entered || (live->page && page_state_has_audience(live->page));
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

static bool wait_for_input(Live *live, int wait_ms, Error *error) {
    Loop *loop = &live->loop;
    Screen *screen = &live->screen;
    enum { SIGNALS, WORKER, WATCHER, PAGE, WINDOW, KEYS };
    struct pollfd sources[] = {
        [SIGNALS] = {loop->command->signals, POLLIN, 0},
        [WORKER] = {loop->worker.pid ? loop->worker.channel : -1, POLLIN, 0},
        [WATCHER] = {watcher_fd(loop->watcher), POLLIN, 0},
        [PAGE] = {live->page ? page_state_fd(live->page) : -1, POLLIN, 0},
        [WINDOW] = {screen->is_entered ? screen->signals : -1, POLLIN, 0},
        [KEYS] = {screen->is_entered ? screen->keys : -1, POLLIN, 0},
    };
    poll(sources, G_N_ELEMENTS(sources), wait_ms);
    if (sources[SIGNALS].revents && command_take_signal(loop->command))
        return fail(error, STATUS_INTERRUPTED, "interrupted");
    if (sources[PAGE].revents) live->is_changed |= page_take_order(live->page, loop);
    if (sources[KEYS].revents) live->has_quit = !screen_take_keys(screen, loop);
    if (sources[WINDOW].revents) screen_take_signal(screen, loop);
    live->is_changed |= sources[KEYS].revents || sources[WINDOW].revents;
    return true;
}

static bool run(Live *live, Error *error) {
    while (!live->has_quit) {
        bool has_more = false;
        if (!take_events(live, &has_more, error)) return false;
        if (live->is_changed && live->page) page_publish(live->page, &live->loop);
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
    live->loop.has_view = flags->command.show || flags->command.serve;
    live->bar = progress_bar(flags);
    live->extra = json_object();
    g_autofree Report *ending = g_new0(Report, 1);
    bool ok = loop_open(&live->loop, &ending->error) && open_views(live, &ending->error) &&
              run(live, &ending->error);
    progress_erase(&live->bar);
    screen_close(&live->screen);
    showing_clear(&live->showing);
    server_stop(live->server);
    loop_close(&live->loop);
    json_decref(live->extra);
    return ok ? STATUS_OK : report_print(command, ending, NULL);
}
