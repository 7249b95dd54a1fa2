#include "live/screen.h"

#include "app/probe.h"
#include "app/show.h"
#include "base/file.h"
#include "live/orders.h"
#include "live/status.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <unistd.h>

// The other screen, no cursor, no wrapping; and back, after ending any sequence that was cut short.
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033\\\033[?2026l\033[0m\033[?7h\033[?25h\033[?1049l"
// The terminal shows what lies between these at once.
#define BEGIN_UPDATE "\033[?2026h"
#define END_UPDATE "\033[?2026l"
#define MAX_PRINTED_BYTES 4096

static void on_fatal_signal(int number) {
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) == 0) {
        modes.c_lflag |= ECHO | ICANON;
        tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    }
    ssize_t ignored G_GNUC_UNUSED = write(STDOUT_FILENO, LEAVE, sizeof LEAVE - 1);
    raise(number);
}

static sigset_t signal_set(int first, int second) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, first);
    sigaddset(&signals, second);
    return signals;
}

bool screen_open(Screen *screen, Error *error) {
    sigset_t signals = signal_set(SIGWINCH, SIGTSTP);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    *screen = (Screen){.signals = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC),
                       .keys = isatty(STDIN_FILENO) ? STDIN_FILENO : -1,
                       .printed = isatty(STDERR_FILENO) ? memfd_create("printf", MFD_CLOEXEC) : -1};
    if (screen->printed >= 0) fcntl(screen->printed, F_SETFL, O_APPEND);
    return terminal_open(&screen->terminal, STDOUT_FILENO, error);
}

void screen_enter(Screen *screen) {
    const int fatal[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,
                         SIGILL,  SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        sigaction(fatal[i], &(struct sigaction){.sa_handler = on_fatal_signal, .sa_flags = SA_RESETHAND},
                  NULL);
    // In the background this stops the process, so the modes that are read next are not the shell's own.
    tcdrain(STDOUT_FILENO);
    tcgetattr(STDOUT_FILENO, &screen->modes);
    struct termios modes = screen->modes;
    modes.c_lflag &= ~(tcflag_t)(ECHO | ICANON);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    fputs(ENTER, stdout);
    screen->is_entered = true;
}

static void leave(Screen *screen) {
    if (!screen->is_entered) return;
    printf("\033[H%s" LEAVE, terminal_eraser(&screen->terminal));
    fflush(stdout);
    tcsetattr(STDOUT_FILENO, TCSANOW, &screen->modes);
    screen->is_entered = false;
}

void screen_close(Screen *screen) {
    if (!screen->terminal.info) return;
    leave(screen);
    terminal_clear(&screen->terminal);
    close(screen->signals);
    if (screen->printed >= 0) close(screen->printed);
    g_free(screen->remarks);
}

// The worker has the signal blocked, and would run on.
static void suspend(Screen *screen, pid_t worker) {
    leave(screen);
    if (worker) kill(worker, SIGSTOP);
    sigset_t stop = signal_set(SIGTSTP, SIGTSTP);
    raise(SIGTSTP);
    pthread_sigmask(SIG_UNBLOCK, &stop, NULL);
    pthread_sigmask(SIG_BLOCK, &stop, NULL);
    if (worker) kill(worker, SIGCONT);
    screen_enter(screen);
}

void screen_take_signal(Screen *screen, const Loop *loop) {
    struct signalfd_siginfo info;
    while (read(screen->signals, &info, sizeof info) == sizeof info)
        if (info.ssi_signo == SIGTSTP) suspend(screen, loop->worker.pid);
    terminal_measure(&screen->terminal, STDOUT_FILENO);
    screen->drawn_room = 0;
}

bool screen_take_keys(Screen *screen, Loop *loop) {
    char keys[64];
    ssize_t count = read(screen->keys, keys, sizeof keys);
    if (count <= 0) screen->keys = -1;
    for (ssize_t i = 0; i < count; i++) {
        if (keys[i] == 'q') return false;
        g_autoptr(json_t) order = order_for_key(keys[i]);
        if (order) loop_order(loop, order, &(Error){0});
    }
    return true;
}

void screen_take_remarks(Screen *screen, const Loop *loop) {
    const Job *flags = loop->command->flags;
    char printed[MAX_PRINTED_BYTES + 1] = {0};
    bool has_printed =
        pread(screen->printed, printed, MAX_PRINTED_BYTES, 0) > 0 && ftruncate(screen->printed, 0) == 0;
    GString *remarks = g_string_new(NULL);
    if (flags->command.probe && loop->preview->info.is_final && !loop->preview->info.numbers) {
        g_autoptr(json_t) probe = probe_to_json(flags, &loop->preview->floats, NULL);
        g_autofree char *value =
            json_dumps(json_object_get(probe, "value"), JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
        g_string_printf(remarks, "pixel %d,%d: %s\n%s", flags->command.probe_x, flags->command.probe_y, value,
                        loop->trace ? loop->trace : "");
    }
    if (has_printed) g_string_append(remarks, printed);
    g_free(screen->remarks);
    screen->remarks = g_string_free(remarks, false);
}

// Source lines and file names must not be able to steer the terminal.
static void add_lines(GPtrArray *lines, const char *style, const char *text, int columns) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    for (const char *at = valid; *at; at += *at == '\n') {
        GString *line = g_string_new(style);
        for (int column = 0; *at && *at != '\n' && column < columns; at = g_utf8_next_char(at)) {
            gunichar character = g_utf8_get_char(at);
            g_string_append_unichar(line, g_unichar_iscntrl(character) ? ' ' : character);
            column += 1 + g_unichar_iswide(character);
        }
        g_ptr_array_add(lines, g_string_free(line, false));
    }
}

static char *status_line(const Loop *loop) {
    g_autofree char *name = g_path_get_basename(loop->command->flags->picture.source);
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s  %s", name, loop_status(loop));
    if (loop->preview) {
        const PictureInfo *info = &loop->preview->info;
        g_string_append_printf(line, "  %dx%d", info->width, info->height);
        if (loop->playhead.is_animated) g_string_append_printf(line, "  frame %d", info->frame);
        if (info->samples)
            g_string_append_printf(line, "  %d sample%s", info->samples, info->samples > 1 ? "s" : "");
        if (info->noise >= 0) g_string_append_printf(line, "  noise %.3g", info->noise);
        g_string_append_printf(line, "  %.0f ms", info->seconds * 1e3);
    }
    g_string_append(line, loop->playhead.is_animated ? "  [space , . r q]" : "  [q quits]");
    return g_string_free(g_string_append_c(line, '\n'), false);
}

static GPtrArray *text_lines(const Screen *screen, const Loop *loop) {
    int columns = screen->terminal.columns;
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *status = status_line(loop);
    add_lines(lines, "\033[1m", status, columns);
    g_ptr_array_set_size(lines, 1);
    add_lines(lines, "", screen->address, columns);
    g_autofree char *notice = loop_notice(loop);
    add_lines(lines, "\033[33m", notice, columns);
    if (loop_has_failed(loop)) add_lines(lines, "\033[31m", loop->report.error.message, columns);
    add_lines(lines, "", loop->diagnostics, columns);
    add_lines(lines, "", loop->faults, columns);
    add_lines(lines, "", screen->remarks, columns);
    g_ptr_array_set_size(lines, CLAMP(screen->terminal.rows / 2, 1, (int)lines->len));
    return lines;
}

static bool draw_picture(Screen *screen, const Preview *preview, int room, GString *text, Error *error) {
    if (preview->serial == screen->drawn_serial && room == screen->drawn_room) return true;
    g_string_append_printf(text, "\033[H%s", terminal_eraser(&screen->terminal));
    if (room != screen->drawn_room || preview->info.width != screen->drawn_width ||
        preview->info.height != screen->drawn_height || preview->info.channels == 4)
        g_string_append(text, "\033[J");
    screen->drawn_serial = preview->serial;
    screen->drawn_room = screen->drawn_rows = room;
    screen->drawn_width = preview->info.width;
    screen->drawn_height = preview->info.height;
    return terminal_draw(&screen->terminal, &preview->floats, preview_tone(preview), &screen->drawn_rows,
                         text, error);
}

bool screen_draw(Screen *screen, const Loop *loop, Error *error) {
    g_autoptr(GPtrArray) lines = text_lines(screen, loop);
    g_autoptr(GString) text = g_string_new(BEGIN_UPDATE);
    int room = MAX(screen->terminal.rows - (int)lines->len, 1);
    if (loop->preview && !draw_picture(screen, loop->preview, room, text, error)) return false;
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "\033[%u;1H\033[0m\033[K%s", screen->drawn_rows + i + 1,
                               (char *)lines->pdata[i]);
    g_string_append(text, "\033[0m");
    if (screen->drawn_rows + (int)lines->len < screen->terminal.rows) g_string_append(text, "\r\n\033[J");
    return show_text(g_string_append(text, END_UPDATE), error);
}
