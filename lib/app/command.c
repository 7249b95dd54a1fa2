#include "app/command.h"

#include "app/progress.h"
#include "base/file.h"
#include "base/outfile.h"
#include "base/pages.h"
#include "sink/destinations.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

// How long Ctrl-C waits for a sample that cannot be cut short, before it gives up the picture so far.
#define SAMPLE_PATIENCE_SECONDS 10.0
#define SIGNAL_STATUS_BASE 128

static bool is_stdin(const char *path) {
    return path && (g_str_equal(path, "-") || g_str_equal(path, "/dev/stdin"));
}

static bool reads_stdin(const Job *flags) {
    bool reads = is_stdin(flags->picture.source);
    for (guint i = 0; i < flags->picture.settings->len; i++)
        reads |= is_stdin(((Setting *)flags->picture.settings->pdata[i])->text);
    for (guint i = 0; i < flags->picture.presets->len; i++)
        reads |= is_stdin(flags->picture.presets->pdata[i]);
    return reads;
}

// In a memory file, which each reader opens afresh as /dev/stdin.
static bool keep_stdin(Error *error) {
    g_autoptr(GBytes) content = file_drain(STDIN_FILENO, "standard input", FILE_MAX_STREAM_BYTES, error);
    int fd = -1;
    g_autoptr(GBytes) kept = content ? pages_new_shared(g_bytes_get_size(content), &fd, error) : NULL;
    if (!kept) return false;
    if (g_bytes_get_size(content) > 0)
        memcpy(pages_data(kept), pages_data(content), g_bytes_get_size(content));
    dup2(fd, STDIN_FILENO);
    close(fd);
    return true;
}

static bool needs_stdout(const Job *flags) {
    const CommandOptions *command = &flags->command;
    return destinations_use_stdout(flags) || command->json || command->probe || command->hunt ||
           command->describe || command->show || command->serve || command->expect ||
           command->expected_buffers->len > 0 || command->bench || command->tune;
}

static sigset_t ending_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction on_hangup;
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN)
        sigaddset(&signals, SIGHUP); // not under nohup
    return signals;
}

static int take_over_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    sigset_t signals = ending_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
}

static void exit_interrupted(int number) {
    static const char text[] = "runcl: interrupted\n";
    ssize_t written G_GNUC_UNUSED = write(STDERR_FILENO, text, sizeof text - 1);
    _exit(SIGNAL_STATUS_BASE + number);
}

void command_exit_on_signal(void) {
    sigset_t signals = ending_signals();
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&signals, number) == 1) signal(number, exit_interrupted);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

bool command_open(Command *command, Error *error) {
    const Job *flags = command->flags;
    // A closed standard stream would otherwise be the next file that is opened.
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    const char *read_here[] = {flags->picture.source, flags->command.expect};
    for (size_t i = 0; i < G_N_ELEMENTS(read_here); i++)
        if (read_here[i] && !refuse_overwriting_input(flags, read_here[i], error)) return false;
    for (guint i = 0; i < flags->command.expected_buffers->len; i++) {
        Destination references =
            destination_of_name(((BufferFile *)flags->command.expected_buffers->pdata[i])->path);
        g_autofree char *first = destination_path(&references, flags->picture.first_frame);
        if (!refuse_overwriting_input(flags, first, error)) return false;
    }
    if (!destinations_check(flags, error)) return false;
    if (destinations_use_stdout(flags) && isatty(STDOUT_FILENO))
        return fail(error, STATUS_USAGE,
                    "a picture's bytes would garble the terminal; redirect them, name a file, or use --show");
    if (reads_stdin(flags) && !(refuse_overwriting_input(flags, "-", error) && keep_stdin(error)))
        return false;
    destinations_remove_leftovers(flags, 0);
    command->streams =
        (Streams){STDIN_FILENO, STDOUT_FILENO, needs_stdout(flags) ? STDERR_FILENO : STDOUT_FILENO};
    command->signals = take_over_signals();
    command->printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return true;
}

void command_close(Command *command) {
    g_clear_pointer(&command->printed, g_hash_table_unref);
}

void command_print_diagnostics(Command *command, const char *text) {
    if (g_hash_table_add(command->printed, g_strdup(text))) fputs(text, stderr);
}

bool command_take_signal(Command *command) {
    struct signalfd_siginfo info;
    if (read(command->signals, &info, sizeof info) != sizeof info) return false;
    command->signal = (int)info.ssi_signo;
    return true;
}

WorkerKind command_worker_kind(const Command *command) {
    for (char *const *word = command->words; *word; word++)
        if ((strstr(*word, "/dev/fd/") || strstr(*word, "/proc/self/") || strstr(*word, "/dev/tty")) &&
            !outfile_is_stdout(*word))
            return WORKER_FORKED;
    return WORKER_WARM;
}

// Returns false if the request ends here.
static bool interrupt(Worker *worker, Error *error) {
    if (worker->stage.keeps_samples && !worker->is_stopping) {
        worker_stop(worker, SAMPLE_PATIENCE_SECONDS);
        return true;
    }
    return fail(error, STATUS_INTERRUPTED, "interrupted");
}

// For a request that has ended without the worker's own report.
static void tell_last_file(const StageInfo *stage, Report *report) {
    if (stage->files == 0 || report->files > 0 || report->error.status == STATUS_OK) return;
    report->files = stage->files_done + 1;
    report->files_failed = stage->files_failed + 1;
    error_prefix(&report->error, "%s, file %d of %d", stage->file, report->files, stage->files);
}

bool command_follow(Command *command, Worker *worker, Request request, MessageHandler *handle, void *context,
                    Report *report) {
    *report = (Report){.noise = -1};
    ProgressBar bar = progress_bar(command->flags);
    worker_request(worker, request, command->streams);
    for (bool goes_on = true; goes_on;) {
        struct pollfd sources[] = {{worker->channel, POLLIN, 0}, {command->signals, POLLIN, 0}};
        poll(sources, G_N_ELEMENTS(sources), worker_wait_ms(worker));
        g_auto(Message) message = {0};
        if (sources[1].revents && command_take_signal(command)) {
            goes_on = interrupt(worker, &report->error);
        } else if (!worker_next(worker, &message)) {
            continue;
        } else if (message.type == MESSAGE_PROGRESS) {
            progress_draw(&bar, message.data);
        } else if (message.type == MESSAGE_DIAGNOSTICS) {
            progress_erase(&bar);
            command_print_diagnostics(command, message.data);
        } else if (message.type == MESSAGE_DONE) {
            *report = *(Report *)message.data;
            goes_on = false;
        } else if (handle) {
            if (message.type != MESSAGE_STAGE) progress_erase(&bar);
            goes_on = handle(context, &message, &report->error);
        }
    }
    progress_erase(&bar);
    tell_last_file(&worker->stage, report);
    if (worker->is_busy) worker_close(worker);
    return report->error.status == STATUS_OK;
}

int command_fail(const Command *command, const Error *error) {
    fprintf(stderr, "runcl: %s\n", error->message);
    return error->status == STATUS_INTERRUPTED && command->signal ? SIGNAL_STATUS_BASE + command->signal
                                                                  : (int)error->status;
}
