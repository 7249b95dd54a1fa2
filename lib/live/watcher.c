#include "live/watcher.h"

#include "base/clock.h"

#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// A file that is closed, or renamed into place, is complete. After any other event its editor gets this long
// to finish.
#define SETTLE_SECONDS 0.3
#define MAX_LINKS 40 // as many as Linux follows
#define NAME_EVENTS (IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO)
#define CONTENT_EVENTS (IN_MODIFY | IN_CLOSE_WRITE)

struct Watcher {
    int fd;
    char *folder;
    GHashTable *paths;   // absolute path -> the round that last added it
    GHashTable *names;   // "WATCH/NAME" -> its path
    GHashTable *watches; // the set of inotify's numbers for folders
    int round;
    struct timespec round_began; // on the clock that dates files
    double due;
};

static bool fail_for_limit(Error *error) {
    return fail(error, STATUS_USAGE,
                "cannot watch more files; close other programs that watch, or raise "
                "fs.inotify.max_user_instances and fs.inotify.max_user_watches with sysctl");
}

Watcher *watcher_new(Error *error) {
    int fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (fd < 0) {
        fail_for_limit(error);
        return NULL;
    }
    Watcher *watcher = g_new(Watcher, 1);
    *watcher = (Watcher){.fd = fd,
                         .folder = g_get_current_dir(),
                         .paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         .watches = g_hash_table_new(NULL, NULL)};
    return watcher;
}

void watcher_free(Watcher *watcher) {
    if (!watcher) return;
    close(watcher->fd);
    g_hash_table_unref(watcher->paths);
    g_hash_table_unref(watcher->names);
    g_hash_table_unref(watcher->watches);
    g_free(watcher->folder);
    g_free(watcher);
}

// Walks the path as the kernel would. Returns false only if there are too many watches.
static bool watch_path(Watcher *watcher, const char *path, int links_left) {
    g_autofree char *folder = g_strdup("/");
    for (const char *rest = path + strspn(path, "/"); *rest; rest += strspn(rest, "/")) {
        g_autofree char *name = g_strndup(rest, strcspn(rest, "/"));
        rest += strlen(name);
        int watch = inotify_add_watch(watcher->fd, folder,
                                      NAME_EVENTS | (*rest ? 0 : CONTENT_EVENTS) | IN_MASK_ADD | IN_ONLYDIR |
                                          IN_EXCL_UNLINK);
        if (watch < 0 && errno != EACCES) return errno != ENOSPC;
        g_autofree char *entry = g_build_filename(folder, name, NULL);
        if (watch >= 0) {
            g_hash_table_add(watcher->watches, GINT_TO_POINTER(watch));
            g_hash_table_insert(watcher->names, g_strdup_printf("%d/%s", watch, name), g_strdup(entry));
        }
        g_autofree char *link = g_file_read_link(entry, NULL);
        if (link) {
            g_autofree char *target = g_strconcat(*link == '/' ? "" : folder, "/", link, rest, NULL);
            return links_left == 0 || watch_path(watcher, target, links_left - 1);
        }
        g_free(folder);
        folder = g_steal_pointer(&entry);
    }
    return true;
}

// A folder that stays keeps its watch, so no event is lost meanwhile.
static void watch_afresh(Watcher *watcher) {
    g_autoptr(GHashTable) before = watcher->watches;
    watcher->watches = g_hash_table_new(NULL, NULL);
    g_hash_table_remove_all(watcher->names);
    GHashTableIter each;
    void *key = NULL;
    for (g_hash_table_iter_init(&each, watcher->paths); g_hash_table_iter_next(&each, &key, NULL);)
        watch_path(watcher, key, MAX_LINKS);
    for (g_hash_table_iter_init(&each, before); g_hash_table_iter_next(&each, &key, NULL);)
        if (!g_hash_table_contains(watcher->watches, key))
            inotify_rm_watch(watcher->fd, GPOINTER_TO_INT(key));
}

void watcher_begin_round(Watcher *watcher) {
    watcher->round++;
    clock_gettime(CLOCK_REALTIME_COARSE, &watcher->round_began);
    // The current folder itself may have been replaced. If it has gone, reading the source will say so.
    int ignored G_GNUC_UNUSED = chdir(watcher->folder);
}

static bool has_changed_since(const char *path, struct timespec since) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) return false;
    return file.st_ctim.tv_sec != since.tv_sec ? file.st_ctim.tv_sec > since.tv_sec
                                               : file.st_ctim.tv_nsec >= since.tv_nsec;
}

bool watcher_add(Watcher *watcher, const char *paths, size_t bytes, Error *error) {
    for (const char *given = paths; given < paths + bytes; given += strlen(given) + 1) {
        g_autofree char *path = g_build_filename(*given == '/' ? "/" : watcher->folder, given, NULL);
        if (!g_hash_table_insert(watcher->paths, g_strdup(path), GINT_TO_POINTER(watcher->round))) continue;
        if (!watch_path(watcher, path, MAX_LINKS)) return fail_for_limit(error);
        if (watcher->round > 0 && has_changed_since(path, watcher->round_began))
            watcher->due = clock_seconds();
    }
    return true;
}

static gboolean is_of_other_round(void *path G_GNUC_UNUSED, void *round, void *present_round) {
    return round != present_round;
}

void watcher_end_round(Watcher *watcher) {
    if (g_hash_table_foreach_remove(watcher->paths, is_of_other_round, GINT_TO_POINTER(watcher->round)))
        watch_afresh(watcher);
}

int watcher_fd(const Watcher *watcher) {
    return watcher->fd;
}

double watcher_due(const Watcher *watcher) {
    return watcher->due;
}

// Some editors empty the file in one go, and fill it in another.
static bool is_empty(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size == 0;
}

static void note_event(Watcher *watcher, const struct inotify_event *event) {
    g_autofree char *key = g_strdup_printf("%d/%s", event->wd, event->len ? event->name : "");
    const char *path = g_hash_table_lookup(watcher->names, key);
    if (!path && !(event->mask & IN_Q_OVERFLOW)) return;
    bool is_complete = path && event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO) && !is_empty(path);
    watcher->due = clock_seconds() + (is_complete ? 0 : SETTLE_SECONDS);
    if (!(event->mask & CONTENT_EVENTS)) watch_afresh(watcher);
}

bool watcher_take_save(Watcher *watcher) {
    _Alignas(struct inotify_event) char events[4096];
    for (ssize_t bytes; (bytes = read(watcher->fd, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + bytes;) {
            const struct inotify_event *event = (const void *)at;
            note_event(watcher, event);
            at += sizeof *event + event->len;
        }
    }
    if (watcher->due == 0 || clock_seconds() < watcher->due) return false;
    watcher->due = 0;
    return true;
}
