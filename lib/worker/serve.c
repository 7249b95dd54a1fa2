#include "worker/serve.h"

#include "base/channel.h"
#include "base/clock.h"
#include "options/words.h"
#include "run/answer.h"
#include "sink/destinations.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

typedef struct {
    Session session;
    const char *socket_path;
    GAsyncQueue *requests; // of Message, a job or a request; one without data means that the caller has gone
    double linger_seconds; // as the present caller asked; negative if it did not

    GStrv words; // of the present job

    GMutex lock; // for the rest
    bool is_busy;
    Job *flags; // that the words make; NULL until the job's first request
} Server;

// Skips the drivers' own exit handlers, which take long and can hang behind a running kernel.
static _Noreturn void end(Server *server) {
    if (server->socket_path) unlink(server->socket_path);
    shutdown(server->session.channel, SHUT_RDWR); // all is done: the caller need not wait for the rest
    _exit(0);
}

static void set_busy(Server *server, bool is_busy) {
    g_mutex_lock(&server->lock);
    server->is_busy = is_busy;
    g_mutex_unlock(&server->lock);
}

// Leaves the message empty.
static void pass_to_main_thread(Server *server, Message *message) {
    g_async_queue_push(server->requests, g_memdup2(message, sizeof *message));
    *message = (Message){0};
}

static void take_message(Server *server, Message *message) {
    switch (message->type) {
    case MESSAGE_STOP: server->session.stop = true; break;
    case MESSAGE_LIMIT: server->session.limit = *(int *)message->data; break;
    case MESSAGE_LINGER: server->linger_seconds = *(double *)message->data; break;
    case MESSAGE_JOB: pass_to_main_thread(server, message); break;
    case MESSAGE_REQUEST:
        server->session.stop = false;
        server->session.limit = INT32_MAX;
        set_busy(server, true);
        pass_to_main_thread(server, message);
        break;
    default: break;
    }
}

// A thread of its own, because the main one may be stuck in a kernel when the caller goes.
static void *listen_to_caller(void *data) {
    Server *server = data;
    for (Message message; channel_receive(server->session.channel, &message); message_clear(&message))
        take_message(server, &message);
    g_mutex_lock(&server->lock);
    if (server->is_busy) {
        if (server->flags) destinations_remove_leftovers(server->flags, getpid());
        _exit(0); // the socket's name may be another worker's by now
    }
    g_mutex_unlock(&server->lock);
    g_async_queue_push(server->requests, g_new0(Message, 1));
    return NULL;
}

// Takes the new flags, which may be NULL.
static void replace_flags(Server *server, Job *flags) {
    g_mutex_lock(&server->lock);
    job_free(server->flags);
    server->session.flags = server->flags = flags;
    g_mutex_unlock(&server->lock);
}

// Takes the words of the new job, which may be NULL.
static void replace_job(Server *server, GStrv words) {
    session_close_job(&server->session);
    replace_flags(server, NULL);
    g_strfreev(server->words);
    server->session.words = server->words = words;
}

static bool read_flags(Server *server, Error *error) {
    if (server->flags) return true;
    g_autoptr(Job) flags = job_new();
    if (!job_apply_words(flags, server->words, false, error)) return false;
    replace_flags(server, g_steal_pointer(&flags));
    return true;
}

// A caller's pipe must close when the caller ends, although the worker stays.
static void let_go_of_streams(void) {
    fflush(stdout);
    int nothing = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) dup2(nothing, fd);
    if (nothing > STDERR_FILENO) close(nothing);
}

static void serve_request(Server *server, Message *message) {
    Request request = request_unpack(message->data);
    umask(request.umask);
    dup2(message->fds[FILE_STDIN], STDIN_FILENO);
    dup2(message->fds[FILE_PRINTF], STDOUT_FILENO);
    dup2(message->fds[FILE_DRIVER_LOG], STDERR_FILENO);

    g_autofree Report *report = g_new0(Report, 1);
    if (fchdir(message->fds[FILE_FOLDER]) != 0) {
        error_set(&report->error, STATUS_USAGE,
                  "cannot enter the current folder; change to one that you may read");
    } else if (read_flags(server, &report->error)) {
        answer_request(&server->session, &request, message->fds[FILE_STDOUT], report);
    }
    request_clear(&request);
    let_go_of_streams();
    message_clear(message);
    set_busy(server, false);
    channel_send(server->session.channel, MESSAGE_DONE, (Span){report, sizeof *report}, NULL, 0);
    if (report->is_spent) end(server);
    session_tidy(&server->session);
}

static void serve_caller(Server *server) {
    pid_t pid = getpid();
    server->linger_seconds = -1;
    if (server->socket_path)
        channel_send(server->session.channel, MESSAGE_HELLO, (Span){&pid, sizeof pid}, NULL, 0);
    GThread *listener = g_thread_new("caller", listen_to_caller, server);
    for (;;) {
        g_autofree Message *message = g_async_queue_pop(server->requests);
        if (!message->data) break;
        if (message->type == MESSAGE_JOB)
            replace_job(server, job_unpack(message->data));
        else
            serve_request(server, message);
        message_clear(message);
    }
    g_thread_join(listener);
    replace_job(server, NULL);
}

// Returns -1 when the time is up.
static int accept_caller(int listener, double deadline) {
    while (listener >= 0 && clock_seconds() < deadline) {
        if (poll(&(struct pollfd){listener, POLLIN, 0}, 1, (int)((deadline - clock_seconds()) * 1e3) + 1) <=
            0)
            continue;
        int caller = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
        struct ucred peer;
        if (getsockopt(caller, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
            peer.uid == geteuid())
            return caller;
        close(caller);
    }
    return -1;
}

static void configure_pocl(void) {
    // Otherwise PoCL compiles again for each group size, and for slices, and its binaries hold none of those.
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", false);
    // PoCL 7 would put barriers into loops that it takes for uniform, and so revive work-items that had left.
    setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", false);
}

void worker_serve(int channel, int listener, const char *socket_path) {
    prctl(PR_SET_NAME, "runcl");
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    configure_pocl();
    fcntl(channel, F_SETFD, FD_CLOEXEC);
    let_go_of_streams();
    Server server = {.session.channel = channel, .socket_path = socket_path, .requests = g_async_queue_new()};
    for (double deadline = 0; server.session.channel >= 0;) {
        serve_caller(&server);
        if (server.linger_seconds >= 0) deadline = clock_seconds() + server.linger_seconds;
        // The last caller waits for its channel to close, which then tells it that the worker has gone.
        if (listener < 0 || clock_seconds() >= deadline || chdir("/") != 0) break;
        close(server.session.channel);
        server.session.channel = accept_caller(listener, deadline);
    }
#ifdef __SANITIZE_ADDRESS__
    session_close(&server.session);
    __lsan_do_leak_check();
#endif
    end(&server);
}
