#include "base/outfile.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40 // as many as Linux follows

bool outfile_is_stdout(const char *path) {
    const char *const names[] = {"-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", NULL};
    return g_strv_contains(names, path);
}

bool outfile_fail(const char *name, Error *error) {
    int cause = errno;
    const char *cure = "choose another place for it";
    if (cause == ENOENT) cure = "create its folder first";
    if (cause == ENOSPC || cause == EDQUOT) cure = "free some space or write elsewhere";
    if (cause == EISDIR) cure = "name a file inside that folder";
    if (cause == EPIPE) cure = "the program that reads it stopped early";
    return fail(error, STATUS_OUTPUT, "cannot write %s: %s; %s",
                g_str_equal(name, "-") ? "standard output" : name, g_strerror(cause), cure);
}

char *outfile_target(const char *path) {
    char *current = g_strdup(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *link = g_file_read_link(current, NULL);
        if (!link) break;
        g_autofree char *previous = current;
        current = file_beside(previous, link);
    }
    return current;
}

// A process id means something only on one host and in one container, and the shards of a farm share a
// folder.
static char *temporary_prefix(void) {
    struct stat container = {0};
    stat("/proc/self/ns/pid", &container);
    return g_strdup_printf(".runcl-%08x-", g_str_hash(g_get_host_name()) ^ (unsigned)container.st_ino);
}

// The N of /dev/fd/N, if the shell opened it with >>; else -1.
static int appending_descriptor(const char *path) {
    guint64 fd = 0;
    if (!g_str_has_prefix(path, "/dev/fd/") && !g_str_has_prefix(path, "/proc/self/fd/")) return -1;
    if (!g_ascii_string_to_unsigned(strrchr(path, '/') + 1, 10, 0, INT_MAX, &fd, NULL)) return -1;
    int flags = fcntl((int)fd, F_GETFL);
    return flags >= 0 && (flags & O_APPEND) ? (int)fd : -1;
}

// Pipes and devices, and a file that is open but has no name left to rename to, as /dev/fd/N may be.
static bool is_written_in_place(const char *path, const struct stat *info) {
    g_autofree char *target = outfile_target(path);
    return !S_ISREG(info->st_mode) || (info->st_nlink == 0 && !g_str_equal(path, target));
}

bool outfile_check(const char *path, Error *error) {
    if (outfile_is_stdout(path)) return true;
    const char *const stderr_names[] = {"/dev/stderr", "/dev/fd/2", "/proc/self/fd/2", NULL};
    if (g_strv_contains(stderr_names, path))
        return fail(error, STATUS_OUTPUT,
                    "cannot write %s: it carries the messages; name a file, or - for standard output", path);
    struct stat info;
    if (stat(path, &info) == 0) {
        errno = EISDIR;
        if (S_ISDIR(info.st_mode) || access(path, W_OK) != 0) return outfile_fail(path, error);
        if (is_written_in_place(path, &info)) return true;
    } else if (errno != ENOENT) {
        return outfile_fail(path, error);
    }
    g_autofree char *target = outfile_target(path);
    g_autofree char *folder = g_path_get_dirname(target);
    return access(folder, W_OK | X_OK) == 0 || outfile_fail(path, error);
}

static int open_descriptor(Outfile *file, int stdout_fd) {
    if (outfile_is_stdout(file->name)) return fcntl(stdout_fd, F_DUPFD_CLOEXEC, 0);
    int appending = appending_descriptor(file->name);
    if (appending >= 0) return fcntl(appending, F_DUPFD_CLOEXEC, 0);
    struct stat info;
    bool exists = stat(file->name, &info) == 0;
    if (exists && is_written_in_place(file->name, &info))
        return open(file->name, O_WRONLY | O_TRUNC | O_CLOEXEC);
    file->target = outfile_target(file->name);
    g_autofree char *prefix = temporary_prefix();
    g_autofree char *pattern = g_strdup_printf("%s%d-XXXXXX", prefix, (int)getpid());
    g_autofree char *temporary = file_beside(file->target, pattern);
    int fd = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, 0666);
    if (fd < 0) return -1;
    file->temporary = g_steal_pointer(&temporary);
    file->replaces = exists;
    if (exists) fchmod(fd, info.st_mode & 0777);
    return fd;
}

bool outfile_open(Outfile *file, const char *path, int stdout_fd, Error *error) {
    *file = (Outfile){.name = g_strdup(path)};
    int fd = open_descriptor(file, stdout_fd);
    file->stream = fd < 0 ? NULL : fdopen(fd, "wb");
    if (file->stream) return true;
    outfile_fail(path, error);
    if (fd >= 0) close(fd);
    outfile_discard(file);
    return false;
}

// Before a rename that replaces a file, ext4 sends the new data to the disk, but not if its room was
// reserved. A power cut could then cost both files.
void outfile_expect(const Outfile *file, size_t bytes) {
    if (file->temporary && !file->replaces)
        fallocate(fileno(file->stream), FALLOC_FL_KEEP_SIZE, 0, (off_t)bytes);
}

bool outfile_commit(Outfile *file, Error *error) {
    bool ok = !ferror(file->stream);
    ok = fclose(g_steal_pointer(&file->stream)) == 0 && ok;
    ok = ok && (!file->temporary || rename(file->temporary, file->target) == 0);
    if (ok)
        g_clear_pointer(&file->temporary, g_free);
    else
        outfile_fail(file->name, error);
    outfile_discard(file);
    return ok;
}

static void *close_older(void *fd) {
    close(GPOINTER_TO_INT(fd));
    return NULL;
}

bool outfile_commit_promptly(Outfile *file, Error *error) {
    int older = file->replaces ? open(file->target, O_PATH | O_CLOEXEC) : -1;
    bool ok = outfile_commit(file, error);
    if (older >= 0) g_thread_unref(g_thread_new("free", close_older, GINT_TO_POINTER(older)));
    return ok;
}

void outfile_discard(Outfile *file) {
    if (file->stream) fclose(file->stream);
    if (file->temporary) unlink(file->temporary);
    g_free(file->name);
    g_free(file->target);
    g_free(file->temporary);
    *file = (Outfile){0};
}

// A zombie, which may wait long for its parent, writes nothing more. Other users' processes may be hidden.
static bool is_abandoned(const char *leftover, long writer) {
    struct stat info;
    if (lstat(leftover, &info) != 0 || info.st_uid != geteuid()) return false;
    g_autofree char *path = g_strdup_printf("/proc/%ld/stat", writer);
    g_autofree char *status = NULL;
    if (!g_file_get_contents(path, &status, NULL, NULL)) return kill((pid_t)writer, 0) != 0 && errno == ESRCH;
    const char *after_name = strrchr(status, ')');
    return after_name && g_str_has_prefix(after_name, ") Z");
}

void outfile_remove_leftovers(const char *path, pid_t writer) {
    g_autofree char *target = outfile_target(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *prefix = temporary_prefix();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, prefix)) continue;
        g_autofree char *leftover = g_build_filename(folder, name, NULL);
        long owner = strtol(name + strlen(prefix), NULL, 10);
        if (writer ? owner == writer : is_abandoned(leftover, owner)) unlink(leftover);
    }
}
