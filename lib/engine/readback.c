#include "engine/readback.h"

#include "cl/pinned.h"
#include "engine/own_kernel.h"
#include "image/convert.h"

#include <math.h>

#define PIECE_BYTES ((size_t)32 << 20)

struct Readback {
    Device *device;
    Target target;
    bool borrows;
    Rows rows;

    Kernel *pack;
    Pinned *pinned;

    Memory *mapped_buffer;
    void *mapped;
    Image copy;
};

Readback *readback_new(Device *device, Target target, bool borrows) {
    Readback *readback = g_new(Readback, 1);
    *readback = (Readback){.device = device, .target = target, .borrows = borrows};
    return readback;
}

bool readback_release(Readback *readback, Error *error) {
    return !readback->mapped ||
           memory_unmap(readback->mapped_buffer, g_steal_pointer(&readback->mapped), error);
}

void readback_free(Readback *readback) {
    if (!readback) return;
    Error ignored;
    readback_release(readback, &ignored);
    kernel_free(readback->pack);
    pinned_give_back(readback->pinned);
    image_clear(&readback->copy);
    g_free(readback);
}

static int rows_in_piece(const Readback *readback, const Canvas *canvas) {
    const Target *target = &readback->target;
    size_t row_bytes = (size_t)canvas->width * (size_t)target->channels * scalars[target->type].bytes;
    return device_traits(readback->device).copies_pixels ? (int)MAX(PIECE_BYTES / row_bytes, 1)
                                                         : canvas->height;
}

static bool start_on_host(Readback *readback, const Canvas *canvas, int first_row, int row_count,
                          Error *error) {
    readback->mapped_buffer = canvas->buffer;
    readback->mapped = memory_map(canvas->buffer, error);
    if (!readback->mapped) return false;
    Image whole = image_view(readback->mapped, canvas->width, canvas->height, canvas->pixels.type,
                             canvas->pixels.pixel_components);
    whole.channels = canvas->pixels.channels;
    whole.bgr = canvas->pixels.bgr;
    if (canvas->flipped) whole = image_flipped(&whole);
    Image wanted = image_rows(&whole, first_row, row_count);
    readback->rows = (Rows){.image = wanted};
    if (readback->borrows) return true;

    const Target *target = &readback->target;
    if (readback->copy.height < row_count) {
        image_clear(&readback->copy);
        if (!image_new(&readback->copy, canvas->width, row_count, target->type, target->channels, error))
            return false;
    }
    readback->rows = (Rows){.image = image_rows(&readback->copy, 0, row_count), .toned = true};
    image_convert(&wanted, &readback->rows.image, &target->tone, 0, &readback->rows.nans);
    return readback_release(readback, error);
}

static bool prepare_pack(Readback *readback, const Canvas *canvas, size_t bytes, Error *error) {
    const Target *target = &readback->target;
    if (!readback->pack) {
        double white = target->type == SCALAR_F32 ? 0 : pixel_white((PixelLayout){.type = target->type});
        g_autofree char *definitions =
            g_strdup_printf("#define TO %s\n#define TO_WHITE %.0f\n#define TO_CHANNELS %d\n",
                            scalars[target->type].name, white, target->channels);
        readback->pack = own_kernel(readback->device, "pack", canvas->pixels, definitions, error);
    }
    if (readback->pinned && memory_bytes(pinned_buffer(readback->pinned)) < bytes)
        pinned_give_back(g_steal_pointer(&readback->pinned));
    if (readback->pack && !readback->pinned) readback->pinned = pinned_take(readback->device, bytes, error);
    return readback->pinned != NULL;
}

static bool start_on_device(Readback *readback, const Canvas *canvas, int first_row, int row_count,
                            Error *error) {
    const Target *target = &readback->target;
    readback->rows = (Rows){
        .image = image_view(NULL, canvas->width, row_count, target->type, target->channels), .toned = true};
    size_t bytes = FAULT_BYTES + (size_t)readback->rows.image.row_bytes * (size_t)row_count;
    if (!prepare_pack(readback, canvas, bytes, error)) return false;
    Kernel *pack = readback->pack;
    Memory *packed = pinned_buffer(readback->pinned);
    const int numbers[] = {canvas->width, row_count,
                           canvas->flipped ? canvas->height - 1 - first_row : first_row,
                           canvas->flipped ? -1 : 1, (int)target->tone.curve};
    float gain = (float)exp2(target->tone.exposure_stops);
    return memory_zero_start(packed, FAULT_BYTES, error) &&
           kernel_set_memory(pack, 0, canvas->buffer, error) && kernel_set_memory(pack, 1, packed, error) &&
           kernel_set_ints(pack, 2, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_set_value(pack, 2 + G_N_ELEMENTS(numbers), (Span){&gain, sizeof gain}, error) &&
           kernel_run(pack, (size_t)canvas->width * (size_t)row_count, error) &&
           pinned_start_read(readback->pinned, bytes, error);
}

bool readback_start(Readback *readback, const Canvas *canvas, int first_row, int row_count, Error *error) {
    if (device_traits(readback->device).copies_pixels)
        return start_on_device(readback, canvas, first_row, row_count, error);
    return readback_release(readback, error) && start_on_host(readback, canvas, first_row, row_count, error);
}

bool readback_finish(Readback *readback, Rows *rows, Error *error) {
    *rows = readback->rows;
    if (!readback->pinned) return true;
    uint32_t *packed = pinned_wait(readback->pinned, error);
    if (!packed) return false;
    rows->nans = faults_from_device(packed);
    rows->image.top_row = (uint8_t *)packed + FAULT_BYTES;
    return true;
}

bool readback_in_pieces(Readback *readback, const Canvas *canvas, bool bottom_first, RowsHandler *handle,
                        void *context, Error *error) {
    int piece_rows = rows_in_piece(readback, canvas);
    for (int done = 0; done < canvas->height; done += piece_rows) {
        int count = MIN(piece_rows, canvas->height - done);
        int first = bottom_first ? canvas->height - done - count : done;
        Rows rows;
        if (!readback_start(readback, canvas, first, count, error) ||
            !readback_finish(readback, &rows, error) || !handle(context, &rows, first, error))
            return false;
    }
    return readback_release(readback, error);
}
