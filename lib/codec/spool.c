#include "codec/spool.h"

#include <fcntl.h>
#include <unistd.h>

// Many systems keep /tmp in memory.
const char *spool_folder(void) {
    const char *folder = g_getenv("TMPDIR");
    return folder && *folder ? folder : "/var/tmp";
}

bool spool_open(Spool *spool) {
    g_autofree char *path = g_build_filename(spool_folder(), "runcl-XXXXXX", NULL);
    const int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0) return false;
    unlink(path);
    spool->stream = fdopen(fd, "w+b");
    if (!spool->stream) {
        close(fd);
        return false;
    }
    setvbuf(spool->stream, NULL, _IONBF, 0);
    spool->url = url_of_descriptor(fd);
    return true;
}

void spool_close(Spool *spool) {
    if (spool->stream) fclose(spool->stream);
    g_free(spool->url);
    *spool = (Spool){0};
}

char *url_of_descriptor(int fd) {
    return g_strdup_printf("file:/proc/%d/fd/%d", (int)getpid(), fd);
}
