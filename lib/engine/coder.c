#include "engine/coder.h"

#include "base/pages.h"
#include "cl/pinned.h"
#include "cl/scratch.h"
#include "engine/coder_kernels.h"
#include "engine/own_kernel.h"
#include "engine/packer.h"

#include <zlib.h>

// The host compresses less than this in about the time that the kernels take to load.
#define LEAST_PIXELS 1000000
#define LEAST_WIDTH 64 // narrower strips of an EXR would leave the work-groups idle
#define LOCAL_BYTES (16 << 10)

#define PNG_STRIP_BYTES (8 * CODER_BLOCK_BYTES) // a strip's last block is only partly full
#define PIECE_BYTES ((size_t)4 << 20)           // cross the bus at a time, since pinning more takes long
#define BLOCK_FRAME_BYTES 512                   // more than a piece's header and ending

struct Coder {
    Packer packer;
    CoderKernels *kernels;
    CoderBatch batch;
    int batch_rows;

    int rows_coded, rows_held; // of the picture
    Scratch *held;             // those, after the row above them if it is a PNG

    Scratch *output;
    Pinned *pinned; // for the report, and then for pieces of the output
    GArray *strips; // of CodedStrip
};

bool coder_suits(const Device *device, int width, int height) {
    const DeviceInfo *info = device_info(device);
    DeviceCoding coding = device_traits(device).coding;
    bool is_large = width >= LEAST_WIDTH && (int64_t)width * height >= LEAST_PIXELS;
    return (coding == CODING_ALL || (coding == CODING_LARGE && is_large)) &&
           info->max_group_sides[0] >= CODER_GROUP && info->local_bytes >= LOCAL_BYTES;
}

Coder *coder_new(Device *device, Target target) {
    CoderBatch batch = {.is_png = target.form == FORM_PNG,
                        .row_bytes = (uint32_t)target_row_bytes(&target, target.width),
                        .is_16_bits = target.type == SCALAR_U16};
    // Prediction leaves half of an EXR's number in each half of the strip.
    batch.pixel_bytes =
        (uint32_t)(batch.is_png ? target_row_bytes(&target, 1) : scalars[target.type].bytes / 2);
    uint32_t coded_row_bytes = batch.row_bytes + batch.is_png;
    batch.strip_rows = batch.is_png ? MAX(PNG_STRIP_BYTES / coded_row_bytes, 1) : EXR_STRIP_ROWS;
    batch.strip_rows = MIN(batch.strip_rows, (uint32_t)target.height);
    batch.strip_bytes = batch.strip_rows * coded_row_bytes;
    batch.strip_stride = (uint32_t)round_up(batch.strip_bytes, 8);
    batch.blocks_a_strip = (batch.strip_bytes - 1) / CODER_BLOCK_BYTES + 1;
    Coder *coder = g_new(Coder, 1);
    *coder = (Coder){
        .packer = {device, target}, .batch = batch, .strips = g_array_new(false, false, sizeof(CodedStrip))};
    return coder;
}

void coder_free(Coder *coder) {
    if (!coder) return;
    pinned_give_back(coder->pinned);
    scratch_give_back(coder->output);
    scratch_give_back(coder->held);
    coder_kernels_free(coder->kernels);
    packer_clear(&coder->packer);
    g_array_unref(coder->strips);
    g_free(coder);
}

// A code of nine bits for every symbol is no better than Huffman's. The rest is a margin for cutting its
// length.
static size_t most_bytes_of_strip(const CoderBatch *batch) {
    if (!batch->is_png) return batch->strip_stride; // any larger is stored
    return (size_t)batch->strip_stride / 6 * 7 + 7 + (size_t)batch->blocks_a_strip * BLOCK_FRAME_BYTES;
}

static size_t report_bytes(const CoderBatch *batch) {
    return FAULT_BYTES + batch_block_count(batch) * sizeof(CodedBlock);
}

// Takes the whole strips among the rows that are there, or all of them at the picture's end.
static void plan_batch(Coder *coder, int row_count) {
    CoderBatch *batch = &coder->batch;
    int strip_rows = (int)batch->strip_rows;
    bool ends_picture = coder->rows_coded + row_count == coder->packer.target.height;
    coder->batch_rows = ends_picture ? row_count : row_count - row_count % strip_rows;
    batch->starts_picture = coder->rows_coded == 0;
    batch->strip_count = (uint32_t)((coder->batch_rows + strip_rows - 1) / strip_rows);
    batch->last_strip_bytes = (uint32_t)((coder->batch_rows + strip_rows - 1) % strip_rows + 1) *
                              (batch->row_bytes + batch->is_png);
}

static bool make_room(Coder *coder, Error *error) {
    Device *device = coder->packer.device;
    const CoderBatch *batch = &coder->batch;
    size_t output_bytes = MAX(batch->strip_count, 1) * most_bytes_of_strip(batch);
    size_t pinned_bytes = MAX(MAX(PIECE_BYTES, most_bytes_of_strip(batch)), report_bytes(batch));
    if (coder->output && memory_bytes(coder->output) < output_bytes)
        g_clear_pointer(&coder->output, scratch_give_back);
    if (!coder->output) coder->output = scratch_take(device, output_bytes, error);
    if (coder->output && !coder->kernels) coder->kernels = coder_kernels_new(device, error);
    return coder->output && coder->kernels && pinned_reserve(&coder->pinned, device, pinned_bytes, error);
}

// Of the rows that wait, with the one above them.
static size_t held_bytes(const Coder *coder) {
    return (size_t)(coder->batch.is_png + coder->rows_held) * coder->batch.row_bytes;
}

static bool hold_rest(Coder *coder, Memory *rows, int row_count, Error *error) {
    const CoderBatch *batch = &coder->batch;
    coder->rows_held = row_count - coder->batch_rows;
    coder->rows_coded += coder->batch_rows;
    if (coder->rows_coded == coder->packer.target.height) {
        coder->rows_coded = 0;
        return true;
    }
    if (!coder->held)
        coder->held = scratch_take(coder->packer.device, (size_t)batch->strip_rows * batch->row_bytes, error);
    return coder->held && memory_copy_part(rows, (size_t)coder->batch_rows * batch->row_bytes, coder->held,
                                           held_bytes(coder), error);
}

bool coder_start(Coder *coder, const Canvas *canvas, RowSpan rows, Error *error) {
    const CoderBatch *batch = &coder->batch;
    int row_count = coder->rows_held + rows.count;
    bool goes_on = coder->rows_coded + coder->rows_held > 0;
    plan_batch(coder, row_count);
    if (!make_room(coder, error)) return false;
    size_t bytes = round_up(held_bytes(coder) + (size_t)rows.count * batch->row_bytes, 8);
    g_autoptr(Scratch) packed = scratch_take(coder->packer.device, bytes, error);
    CoderBuffers buffers = {packed, pinned_buffer(coder->pinned), coder->output};
    return packed && (!goes_on || memory_copy_part(coder->held, 0, packed, held_bytes(coder), error)) &&
           packer_run(&coder->packer, canvas, rows, (PackedPlace){buffers.report, packed, held_bytes(coder)},
                      error) &&
           (!batch->strip_count ||
            coder_kernels_run(coder->kernels, batch, coder->batch_rows, buffers, error)) &&
           hold_rest(coder, packed, row_count, error) &&
           pinned_start_read_in_turn(coder->pinned, report_bytes(batch), error);
}

bool coder_wait(Coder *coder, Faults *nans, Error *error) {
    const CoderBatch *batch = &coder->batch;
    const uint32_t *report = pinned_wait(coder->pinned, error);
    if (!report) return false;
    *nans = faults_from_device(report);
    const CodedBlock *block = (const CodedBlock *)(report + FAULT_BYTES / sizeof *report);
    g_array_set_size(coder->strips, 0);
    for (int first_row = 0; first_row < coder->batch_rows; first_row += (int)batch->strip_rows) {
        CodedStrip strip = {.row_count = MIN((int)batch->strip_rows, coder->batch_rows - first_row),
                            .checksum = 1};
        for (uint32_t i = 0; i < batch->blocks_a_strip; i++, block++) {
            strip.size += block->coded_bytes;
            strip.checksum = (uint32_t)adler32_combine(strip.checksum, block->checksum, block->plain_bytes);
        }
        g_array_append_val(coder->strips, strip);
    }
    return true;
}

bool coder_write(Coder *coder, Encoder *encoder, Error *error) {
    const CodedStrip *strips = (const CodedStrip *)coder->strips->data;
    size_t offset = 0;
    for (guint first = 0, end = 0; first < coder->strips->len; first = end) {
        size_t bytes = strips[end++].size;
        while (end < coder->strips->len && bytes + strips[end].size <= PIECE_BYTES)
            bytes += strips[end++].size;
        uint8_t *piece = pinned_fetch(coder->pinned, coder->output, offset, bytes, error);
        if (!piece || !encoder_write_coded(encoder, piece, strips + first, end - first, error)) return false;
        offset += bytes;
    }
    return true;
}

size_t coder_bytes(const Coder *coder) {
    size_t bytes = 0;
    for (guint i = 0; i < coder->strips->len; i++) bytes += g_array_index(coder->strips, CodedStrip, i).size;
    return bytes;
}
