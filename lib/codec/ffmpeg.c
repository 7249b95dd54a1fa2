#include "codec/ffmpeg.h"

#include "base/file.h"
#include "codec/cursor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define PIPE_BYTES (1 << 20)   // the most that Linux gives without privileges
#define SOCKET_BYTES (4 << 20) // or as much as the system allows
#define QUOTED_BYTES 600

// A process group of its own keeps a terminal's Ctrl-C from it: we decide how a video ends.
static void prepare_child(void *dies_with_parent) {
    setpgid(0, 0);
    if (dies_with_parent) prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static bool start(Ffmpeg *ffmpeg, const char *const *program, const char *const *arguments, int output,
                  Status status, Error *error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)program);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    const bool writes = output >= 0;
    *ffmpeg = (Ffmpeg){.log = memfd_create("ffmpeg", MFD_CLOEXEC), .writes = writes};
    // GLib 2.74 closes a descriptor that already has the number asked for.
    const int copy = writes ? fcntl(output, F_DUPFD_CLOEXEC, STDERR_FILENO + 1) : -1;
    // A pipe's ends take turns to copy, and a socket's do not, which makes it twice as fast.
    int ends[2] = {-1, -1};
    if (ffmpeg->log < 0 ||
        (writes && (copy < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0))) {
        error_set(error, status, "cannot start ffmpeg: %s; raise the limit on open files", g_strerror(errno));
        if (copy >= 0) close(copy);
        if (ffmpeg->log >= 0) close(ffmpeg->log);
        return false;
    }
    g_autoptr(GError) problem = NULL;
    const bool has_started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_child,
        writes ? ffmpeg : NULL, ends[1], copy, ffmpeg->log, NULL, NULL, 0, &ffmpeg->pid, NULL,
        writes ? NULL : &ffmpeg->pipe, NULL, &problem);
    if (writes) {
        close(copy);
        close(ends[1]);
        ffmpeg->pipe = ends[0];
    }
    if (!has_started) {
        if (writes) close(ffmpeg->pipe);
        close(ffmpeg->log);
        return fail(error, status,
                    "video needs the %s program (%s); install it, for example with: sudo apt install ffmpeg",
                    program[0], problem->message);
    }
    fcntl(ffmpeg->pipe, F_SETFD, FD_CLOEXEC);
    if (writes)
        setsockopt(ffmpeg->pipe, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BYTES}, sizeof(int));
    else
        fcntl(ffmpeg->pipe, F_SETPIPE_SZ, PIPE_BYTES);
    return true;
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, int output, Status status, Error *error) {
    // With -xerror it stops at a damaged frame, which it would otherwise patch up.
    const char *const program[] = {"ffmpeg", "-nostdin", "-nostats", "-loglevel", "error", "-xerror", NULL};
    return start(ffmpeg, program, arguments, output, status, error);
}

bool ffmpeg_start_line(Ffmpeg *ffmpeg, const char *line, int output, Status status, Error *error) {
    g_auto(GStrv) arguments = g_strsplit(line, " ", 0);
    return ffmpeg_start(ffmpeg, (const char *const *)arguments, output, status, error);
}

json_t *ffprobe_ask(const char *const *arguments, const char *path, const char *cure, Error *error) {
    g_auto(Ffmpeg) ffprobe = {0};
    if (!start(&ffprobe, (const char *[]){"ffprobe", "-loglevel", "error", NULL}, arguments, -1, STATUS_USAGE,
               error))
        return NULL;
    g_autoptr(GBytes) text = file_drain(ffprobe.pipe, path, FILE_MAX_TEXT_BYTES, error);
    if (!text) return NULL;
    if (!ffmpeg_wait(&ffprobe, STATUS_USAGE, error)) {
        error_append(error, "%s", cure);
        return NULL;
    }
    Cursor json = cursor_new(text);
    json_t *answer = json_loadb(json.at, cursor_left(&json), 0, NULL);
    if (!answer) error_set(error, STATUS_USAGE, "ffprobe's answer is not JSON; install ffmpeg again");
    return answer;
}

bool ffmpeg_read(const Ffmpeg *ffmpeg, void *to, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = TEMP_FAILURE_RETRY(read(ffmpeg->pipe, (char *)to + done, size - done));
        if (got <= 0) return false;
        done += (size_t)got;
    }
    return true;
}

bool ffmpeg_write(const Ffmpeg *ffmpeg, const void *from, size_t size) {
    if (!ffmpeg->pid) return false;
    for (size_t done = 0; done < size;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(ffmpeg->pipe, (const char *)from + done, size - done));
        if (written < 0) return false;
        done += (size_t)written;
    }
    return true;
}

// Decoders report trifles as errors, such as a reference that a trimmed video lacks, and real damage ends
// ffmpeg by -xerror. So of a video that is read, only what its container's reader says counts. NULL if there
// is nothing.
static const char *first_complaint(const Ffmpeg *ffmpeg, const char *log) {
    const char *const containers[] = {"[matroska,", "[mov,",  "[avi @",         "[mpeg @",
                                      "[mpegts @",  "[ogg @", "[yuv4mpegpipe @"};
    if (ffmpeg->writes) return *log ? log : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(containers); i++)
        if (strstr(log, containers[i])) return strstr(log, containers[i]);
    return NULL;
}

// Its lines start like "[matroska,webm @ 0x55d0c8e0] ", which tells the user nothing.
static bool fail_quoting(const char *log, Status status, Error *error) {
    g_autofree char *said = g_strndup(log, QUOTED_BYTES);
    g_autoptr(GRegex) origin = g_regex_new("\\[[^]\n]* @ 0x[0-9a-f]+\\] ", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(origin, g_strstrip(said), -1, 0, "", 0, NULL);
    return fail(error, status, "ffmpeg failed: %s", g_strdelimit(plain, "\r\n", ' '));
}

bool ffmpeg_wait(Ffmpeg *ffmpeg, Status status, Error *error) {
    if (!ffmpeg->pid) return fail(error, status, "ffmpeg has already stopped");
    close(ffmpeg->pipe);
    int how = 0;
    TEMP_FAILURE_RETRY(waitpid(ffmpeg->pid, &how, 0));
    g_autofree char *log_path = g_strdup_printf("/dev/fd/%d", ffmpeg->log);
    g_autofree char *log = NULL;
    if (!g_file_get_contents(log_path, &log, NULL, NULL)) log = g_strdup("");
    const char *complaint = how != 0 && *log ? log : first_complaint(ffmpeg, log);
    close(ffmpeg->log);
    *ffmpeg = (Ffmpeg){0};
    if (complaint) return fail_quoting(complaint, status, error);
    if (how == 0) return true;
    if (WIFSIGNALED(how))
        return fail(error, status, "ffmpeg was ended by a signal (%s)", g_strsignal(WTERMSIG(how)));
    return fail(error, status, "ffmpeg failed with status %d and no message", WEXITSTATUS(how));
}

void ffmpeg_stop(Ffmpeg *ffmpeg) {
    if (!ffmpeg->pid) return;
    Error ignored;
    kill(ffmpeg->pid, SIGKILL);
    ffmpeg_wait(ffmpeg, STATUS_OUTPUT, &ignored);
}
