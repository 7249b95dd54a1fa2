#include "sink/memory_png.h"

#include "base/outfile.h"
#include "engine/coder_kernels.h"

#include <sys/mman.h>
#include <unistd.h>

#define NAME "the page's picture"

struct MemoryPng {
    Target target;
    EncodeOptions options;
    Readback *readback;
    FILE *file;
    Encoder *encoder;
};

MemoryPng *memory_png_new(const SinkContext *context) {
    PictureShape shape = engine_shape(context->engine);
    if (!coder_suits(context->device, shape.width, shape.height) ||
        !coder_kernels_build(context->device, &(Error){0}))
        return NULL;
    Target target = {SCALAR_U8, shape.channels, outputs_tone(context->outputs),
                     FORM_PNG,  shape.width,    shape.height};
    MemoryPng *png = g_new(MemoryPng, 1);
    *png = (MemoryPng){.target = target,
                       .options = {.tone = target.tone},
                       .readback = readback_new(context->device, target, true)};
    return png;
}

static void drop_file(MemoryPng *png) {
    g_clear_pointer(&png->encoder, encoder_free);
    if (png->file) (void)fclose(g_steal_pointer(&png->file));
}

void memory_png_free(MemoryPng *png) {
    if (!png) return;
    drop_file(png);
    readback_free(png->readback);
    g_free(png);
}

static bool start_file(MemoryPng *png, Error *error) {
    drop_file(png);
    int fd = memfd_create("png", MFD_CLOEXEC);
    png->file = fd < 0 ? NULL : fdopen(fd, "wb");
    if (!png->file) {
        outfile_fail(NAME, error);
        if (fd >= 0) close(fd);
        return false;
    }
    png->encoder = encoder_open(format_find("png"), png->file, NAME, png->target.width, png->target.height,
                                png->target.channels, &png->options, error);
    return png->encoder != NULL;
}

static bool encode_rows(void *encoder, const Rows *rows, int first_row G_GNUC_UNUSED, Error *error) {
    return rows_encode(rows, encoder, error);
}

bool memory_png_take(MemoryPng *png, const Band *band, const Canvas *canvas, Error *error) {
    return (!band->is_first || start_file(png, error)) &&
           readback_in_pieces(png->readback, canvas, false, encode_rows, png->encoder, error) &&
           (!band->is_last || encoder_finish(png->encoder, NULL, error));
}

int memory_png_file(const MemoryPng *png, size_t *bytes) {
    *bytes = (size_t)ftello(png->file);
    return fileno(png->file);
}
