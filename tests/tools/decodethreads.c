// usage: decodethreads FILE...
// Decodes each file on many threads at once, and then alone. Prints "same" or "differs" for each.
#include "base/file.h"
#include "base/parallel.h"
#include "codec/codec.h"

#define THREADS 8
#define TURNS 32

// A checksum of the pixels, or the message.
static char *outcome(const char *path) {
    Error error;
    g_auto(Image) image = {0};
    g_autoptr(GBytes) content = file_map(path, &error);
    if (!content || !decode_image(content, path, &image, &error)) return g_strdup(error.message);
    return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, image.storage);
}

typedef struct {
    char **paths;
    size_t count;
    char **outcomes;
} Work;

static void decode_one(void *context, size_t index, int thread G_GNUC_UNUSED) {
    const Work *work = context;
    work->outcomes[index] = outcome(work->paths[index % work->count]);
}

int main(int argc, char **argv) {
    const size_t count = (size_t)argc - 1;
    g_auto(GStrv) outcomes = g_new0(char *, count *TURNS + 1);
    parallel_for(count * TURNS, THREADS, decode_one, &(Work){argv + 1, count, outcomes});
    for (size_t i = 0; i < count; i++) {
        g_autofree char *alone = outcome(argv[i + 1]);
        bool is_same = true;
        for (size_t turn = 0; turn < TURNS; turn++)
            is_same = is_same && g_str_equal(alone, outcomes[turn * count + i]);
        puts(is_same ? "same" : "differs");
    }
    return 0;
}
