#include "engine/readback.h"

#include "cl/pinned.h"
#include "cl/scratch.h"
#include "codec/video.h"
#include "engine/own_kernel.h"
#include "engine/packer.h"
#include "image/convert.h"

#define PIECE_BYTES ((size_t)32 << 20)
#define CODED_PIECE_BYTES ((size_t)64 << 20) // they stay on the device, and a 4K PNG is then one piece

struct Readback {
    Device *device;
    Target target;
    bool borrows;
    Rows rows;

    Packer packer;
    Kernel *to_yuv;
    Coder *coder;
    Pinned *pinned;

    Memory *mapped_buffer;
    void *mapped;
    Image copy;
};

Readback *readback_new(Device *device, Target target, bool borrows) {
    Readback *readback = g_new(Readback, 1);
    *readback =
        (Readback){.device = device, .target = target, .borrows = borrows, .packer = {device, target}};
    if (form_is_coded(target.form)) readback->coder = coder_new(device, target);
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
    packer_clear(&readback->packer);
    kernel_free(readback->to_yuv);
    coder_free(readback->coder);
    pinned_give_back(readback->pinned);
    image_clear(&readback->copy);
    g_free(readback);
}

static int rows_in_piece(const Readback *readback, const Canvas *canvas) {
    if (!device_traits(readback->device).copies_pixels) return canvas->height;
    size_t bytes = readback->coder ? CODED_PIECE_BYTES : PIECE_BYTES;
    return (int)MAX(bytes / target_row_bytes(&readback->target, canvas->width), 1);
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

static bool start_planes(Readback *readback, const Canvas *canvas, Error *error) {
    const Target *target = &readback->target;
    readback->rows.planes.bytes = video_yuv_bytes(target->width, target->height, target->channels);
    size_t bytes = FAULT_BYTES + readback->rows.planes.bytes;
    if (!readback->to_yuv) readback->to_yuv = own_plain_kernel(readback->device, "to_yuv", "", error);
    if (!readback->to_yuv || !pinned_reserve(&readback->pinned, readback->device, bytes, error)) return false;
    Memory *planes = pinned_buffer(readback->pinned);
    g_autoptr(Scratch) packed = scratch_take(
        readback->device, target_row_bytes(target, canvas->width) * (size_t)canvas->height, error);
    const int numbers[] = {canvas->width, canvas->height, target->channels, target->width, target->height};
    size_t chroma_count = (size_t)((target->width + 1) / 2) * (size_t)((target->height + 1) / 2);
    return packed &&
           packer_run(&readback->packer, canvas, (RowSpan){0, canvas->height},
                      (PackedPlace){planes, packed, 0}, error) &&
           kernel_set_memories(readback->to_yuv, (Memory *[]){packed, planes}, 2, error) &&
           kernel_set_ints(readback->to_yuv, 2, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_run(readback->to_yuv, chroma_count, error) &&
           pinned_start_read(readback->pinned, bytes, error);
}

static bool start_on_device(Readback *readback, const Canvas *canvas, RowSpan rows, Error *error) {
    const Target *target = &readback->target;
    readback->rows =
        (Rows){.image = image_view(NULL, canvas->width, rows.count, target->type, target->channels),
               .toned = true,
               .coded = readback->coder};
    if (readback->coder) return coder_start(readback->coder, canvas, rows, error);
    if (target->form == FORM_YUV) return start_planes(readback, canvas, error);
    size_t bytes = FAULT_BYTES + target_row_bytes(target, canvas->width) * (size_t)rows.count;
    if (!pinned_reserve(&readback->pinned, readback->device, bytes, error)) return false;
    Memory *packed = pinned_buffer(readback->pinned);
    return packer_run(&readback->packer, canvas, rows, (PackedPlace){packed, packed, FAULT_BYTES}, error) &&
           pinned_start_read(readback->pinned, bytes, error);
}

bool readback_start(Readback *readback, const Canvas *canvas, int first_row, int row_count, Error *error) {
    if (device_traits(readback->device).copies_pixels)
        return start_on_device(readback, canvas, (RowSpan){first_row, row_count}, error);
    return readback_release(readback, error) && start_on_host(readback, canvas, first_row, row_count, error);
}

bool readback_finish(Readback *readback, Rows *rows, Error *error) {
    *rows = readback->rows;
    if (readback->coder) return coder_wait(readback->coder, &rows->nans, error);
    if (!readback->pinned) return true;
    uint32_t *packed = pinned_wait(readback->pinned, error);
    if (!packed) return false;
    rows->nans = faults_from_device(packed);
    if (readback->target.form == FORM_YUV)
        rows->planes.data = (uint8_t *)packed + FAULT_BYTES;
    else
        rows->image.top_row = (uint8_t *)packed + FAULT_BYTES;
    return true;
}

bool rows_encode(const Rows *rows, Encoder *encoder, Error *error) {
    return rows->coded ? coder_write(rows->coded, encoder, error)
                       : encoder_write(encoder, &rows->image, error);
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
