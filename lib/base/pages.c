#include "base/pages.h"

#include <errno.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

// Faulting in a 4K frame takes several times longer in small pages than in huge ones.
#define HUGE_PAGE_BYTES ((size_t)2 << 20)

typedef struct {
    void *start;
    size_t bytes;
} Mapping;

static void unmap(void *data) {
    Mapping *mapping = data;
    munmap(mapping->start, mapping->bytes);
    g_free(mapping);
}

static GBytes *own(Mapping mapping, void *data, size_t bytes) {
    return g_bytes_new_with_free_func(data, bytes, unmap, g_memdup2(&mapping, sizeof mapping));
}

static GBytes *out_of_memory(size_t bytes, Error *error) {
    const char *cause = g_strerror(errno);
    g_autofree char *size = g_format_size(bytes);
    error_set(error, STATUS_USAGE, "cannot get %s of memory: %s; use a smaller picture or input", size,
              cause);
    return NULL;
}

GBytes *pages_new(size_t bytes, Error *error) {
    errno = ENOMEM;
    if (bytes > SIZE_MAX / 2) return out_of_memory(bytes, error);
    size_t usable = bytes < HUGE_PAGE_BYTES ? MAX(bytes, 1) : round_up(bytes, HUGE_PAGE_BYTES);
    Mapping mapping = {.bytes = usable + 3 * HUGE_PAGE_BYTES};
    mapping.start = mmap(NULL, mapping.bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping.start == MAP_FAILED) return out_of_memory(bytes, error);
    char *data = (char *)mapping.start + 2 * HUGE_PAGE_BYTES - (uintptr_t)mapping.start % HUGE_PAGE_BYTES;
    GBytes *pages = own(mapping, data, bytes);
    if (mprotect(data, usable, PROT_READ | PROT_WRITE) != 0) {
        out_of_memory(bytes, error);
        g_bytes_unref(pages);
        return NULL;
    }
    if (bytes >= HUGE_PAGE_BYTES) madvise(data, usable, MADV_HUGEPAGE);
    return pages;
}

static GBytes *map_file(int fd, size_t bytes, int flags, Error *error) {
    Mapping mapping = {.bytes = MAX(bytes, 1)};
    mapping.start = mmap(NULL, mapping.bytes, PROT_READ | PROT_WRITE, flags, fd, 0);
    return mapping.start == MAP_FAILED ? out_of_memory(bytes, error) : own(mapping, mapping.start, bytes);
}

GBytes *pages_new_shared(size_t bytes, int *fd, Error *error) {
    *fd = memfd_create("runcl", MFD_CLOEXEC);
    if (*fd < 0 || ftruncate(*fd, (off_t)bytes) != 0) return out_of_memory(bytes, error);
    return pages_map_shared(*fd, bytes, error);
}

GBytes *pages_map_shared(int fd, size_t bytes, Error *error) {
    return map_file(fd, bytes, MAP_SHARED | MAP_POPULATE, error);
}

GBytes *pages_map(int fd, size_t bytes, Error *error) {
    return map_file(fd, bytes, MAP_PRIVATE, error);
}
