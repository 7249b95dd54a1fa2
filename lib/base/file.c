#include "base/file.h"

#include "base/pages.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_input(const char *path, struct stat *info, Error *error) {
    int fd = open(g_str_equal(path, "-") ? "/dev/stdin" : path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0 && fstat(fd, info) == 0) return fd;
    error_set(error, STATUS_USAGE, "cannot read %s: %s; check the path and its permissions", path,
              g_strerror(errno));
    if (fd >= 0) close(fd);
    return -1;
}

GBytes *file_drain(int fd, const char *path, size_t max_bytes, Error *error) {
    g_autoptr(GByteArray) content = g_byte_array_new();
    guint8 block[1 << 16];
    while (content->len <= max_bytes) {
        ssize_t got = TEMP_FAILURE_RETRY(read(fd, block, sizeof block));
        if (got == 0) return g_byte_array_free_to_bytes(g_steal_pointer(&content));
        if (got < 0) {
            error_set(error, STATUS_USAGE, "cannot read %s: %s; name a readable file", path,
                      g_strerror(errno));
            return NULL;
        }
        g_byte_array_append(content, block, (guint)got);
    }
    error_set(error, STATUS_USAGE, "%s: larger than the limit of %zu MiB; check that it is the right file",
              path, max_bytes >> 20);
    return NULL;
}

GBytes *file_map(const char *path, Error *error) {
    struct stat info;
    int fd = open_input(path, &info, error);
    if (fd < 0) return NULL;
    bool mappable = S_ISREG(info.st_mode) && info.st_size > 0;
    GBytes *content = mappable ? pages_map(fd, (size_t)info.st_size, error)
                               : file_drain(fd, path, FILE_MAX_STREAM_BYTES, error);
    if (mappable && !content) error_prefix(error, "%s", path);
    close(fd);
    return content;
}

char *file_read_text(const char *path, size_t max_bytes, Error *error) {
    struct stat info;
    int fd = open_input(path, &info, error);
    if (fd < 0) return NULL;
    // Read, not mapped: an editor may truncate the file at any moment.
    g_autoptr(GBytes) content = file_drain(fd, path, max_bytes, error);
    close(fd);
    if (!content) return NULL;
    size_t bytes = 0;
    const char *text = g_bytes_get_data(content, &bytes);
    if (bytes == 0) return g_strdup("");
    if (memchr(text, 0, bytes)) {
        error_set(error, STATUS_USAGE,
                  "%s: this is UTF-16 or a binary file, not plain text; save it as UTF-8", path);
        return NULL;
    }
    size_t mark = bytes >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return g_strndup(text + mark, bytes - mark);
}

json_t *file_read_json(const char *path, Error *error) {
    g_autofree char *text = file_read_text(path, FILE_MAX_TEXT_BYTES, error);
    if (!text) return NULL;
    json_error_t problem;
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &problem);
    if (!value)
        error_set(error, STATUS_USAGE,
                  "%s:%d:%d: %s; correct the JSON there (UTF-8, no comments, no final commas)", path,
                  problem.line, problem.column, problem.text);
    return value;
}

bool file_is_same(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool file_is_pipe(const char *path) {
    struct stat info;
    return stat(g_str_equal(path, "-") ? "/dev/stdin" : path, &info) == 0 &&
           (S_ISFIFO(info.st_mode) || S_ISSOCK(info.st_mode));
}

char *file_beside(const char *beside, const char *path) {
    const char *slash = beside ? strrchr(beside, '/') : NULL;
    if (!slash || g_path_is_absolute(path)) return g_strdup(path);
    return g_strdup_printf("%.*s%s", (int)(slash + 1 - beside), beside, path);
}

const char *file_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}
