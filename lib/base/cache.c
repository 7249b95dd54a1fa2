#include "base/cache.h"

#include "base/outfile.h"

#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_CAP_MEGABYTES 256

typedef struct {
    char *path;
    double used_at;
    off_t bytes;
} Entry;

char *cache_path(const char *name) {
    return g_build_filename(g_get_user_cache_dir(), "runcl", name, NULL);
}

Hash cache_key_of_this_build(const char *conditions, Span content) {
    struct stat self = {0};
    stat("/proc/self/exe", &self);
    g_autofree char *head = g_strdup_printf("%jd %jd.%ld %s", (intmax_t)self.st_size,
                                            (intmax_t)self.st_mtim.tv_sec, self.st_mtim.tv_nsec, conditions);
    return hash_spans((Span[]){{head, strlen(head)}, content}, 2);
}

// The key is summed too, so an entry under another's name is damaged.
static Hash checksum(Hash key, Span content) {
    return hash_spans((Span[]){{key.text, HASH_DIGITS}, content}, 2);
}

GBytes *cache_load(Hash key) {
    g_autofree char *path = cache_path(key.text);
    g_autofree char *file = NULL;
    size_t bytes = 0;
    if (!g_file_get_contents(path, &file, &bytes, NULL) || bytes < HASH_DIGITS) return NULL;
    bytes -= HASH_DIGITS;
    if (memcmp(checksum(key, (Span){file, bytes}).text, file + bytes, HASH_DIGITS) != 0) return NULL;
    utimensat(AT_FDCWD, path, NULL, 0);
    return g_bytes_new_take(g_steal_pointer(&file), bytes);
}

static int newest_first(const void *a, const void *b) {
    double difference = ((const Entry *)b)->used_at - ((const Entry *)a)->used_at;
    return (difference > 0) - (difference < 0);
}

static void trim(const char *folder) {
    const char *setting = g_getenv("RUNCL_CACHE_MB");
    double room_bytes = (setting ? g_ascii_strtod(setting, NULL) : DEFAULT_CAP_MEGABYTES) * 1e6;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = cache_path(name);
        struct stat info;
        if (stat(path, &info) != 0) continue;
        Entry entry = {g_steal_pointer(&path),
                       (double)info.st_mtim.tv_sec + (double)info.st_mtim.tv_nsec * 1e-9, info.st_size};
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, newest_first);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        room_bytes -= (double)entry->bytes;
        if (room_bytes < 0) unlink(entry->path);
        g_free(entry->path);
    }
}

void cache_store(Hash key, Span content) {
    g_autofree char *folder = cache_path(NULL);
    g_autofree char *path = cache_path(key.text);
    g_auto(Outfile) file = {0};
    Error ignored;
    if (g_mkdir_with_parents(folder, 0700) != 0 || !outfile_open(&file, path, -1, &ignored)) return;
    fwrite(content.data, 1, content.bytes, file.stream);
    fputs(checksum(key, content).text, file.stream);
    if (outfile_commit(&file, &ignored)) trim(folder);
}
