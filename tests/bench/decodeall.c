// usage: decodeall JPEG...
// Only decodes the files, with libjpeg on all cores, each thread into memory that it uses again. Prints the
// milliseconds.
#include "base/clock.h"
#include "base/parallel.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

typedef struct {
    char **paths;
    uint8_t **pixels; // for each thread
} Work;

static void decode(void *context, size_t index, int thread) {
    Work *work = context;
    g_autoptr(GMappedFile) file = g_mapped_file_new(work->paths[index], false, NULL);
    if (!file) exit(1);
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct codec = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&codec);
    jpeg_mem_src(&codec, (uint8_t *)g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    jpeg_read_header(&codec, TRUE);
    jpeg_start_decompress(&codec);
    size_t row_bytes = (size_t)codec.output_width * (size_t)codec.output_components;
    work->pixels[thread] = g_realloc(work->pixels[thread], row_bytes * codec.output_height);
    for (size_t row = 0; row < codec.output_height; row++)
        jpeg_read_scanlines(&codec, &(JSAMPROW){work->pixels[thread] + row * row_bytes}, 1);
    jpeg_destroy_decompress(&codec);
}

int main(int argc, char **argv) {
    size_t count = (size_t)argc - 1;
    int threads = parallel_threads(count, 0);
    Work work = {argv + 1, g_new0(uint8_t *, threads)};
    double started = clock_seconds();
    parallel_for(count, 0, decode, &work);
    printf("%f\n", (clock_seconds() - started) * 1e3);
    for (int i = 0; i < threads; i++) g_free(work.pixels[i]);
    g_free(work.pixels);
}
