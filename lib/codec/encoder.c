#include "codec/encoder.h"

#include "base/pages.h"
#include "base/parallel.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

#define STRIP_BYTES (192 << 10)      // with its compressed form, stays in the second-level cache
#define LEAST_STRIP_BYTES (32 << 10) // less is not worth a thread
#define LEAST_STRIPS 16              // a small picture still spreads over cores
#define SLOTS_PER_THREAD 2           // how far packing may run ahead of a slow strip
#define CACHE_LINE 64

static int default_strip_rows(const Image *stored) {
    int row_bytes = (int)stored->row_bytes;
    int rows =
        MIN(STRIP_BYTES / row_bytes, MAX(stored->height / LEAST_STRIPS, LEAST_STRIP_BYTES / row_bytes));
    return MAX(rows, 4); // PNG converts one more row than the strip has
}

void encoder_put(Encoder *encoder, const void *bytes, size_t size) {
    if (size && !encoder->write_errno && fwrite(bytes, 1, size, encoder->stream) != size)
        encoder->write_errno = errno ? errno : EIO;
}

bool encoder_fail(const Encoder *encoder, const char *cause, Error *error) {
    return fail(error, STATUS_OUTPUT, "cannot write %s: %s; check the free space and the destination",
                encoder->name, cause);
}

static bool check_stream(const Encoder *encoder, Error *error) {
    return !encoder->write_errno || encoder_fail(encoder, g_strerror(encoder->write_errno), error);
}

// From malloc, which hands one frame's pages to the next: fresh ones would have to be faulted in again.
static bool allocate(Encoder *encoder, Error *error) {
    size_t strips = (size_t)(encoder->stored.height - 1) / encoder->strip_rows + 1;
    size_t strip_bytes = (size_t)encoder->strip_rows * encoder->stored.row_bytes;
    encoder->threads = parallel_threads(strips, encoder->options->threads);
    encoder->scratch_bytes = round_up(encoder->scratch_bytes, CACHE_LINE);
    encoder->packed_bytes = round_up(MAX(encoder->packed_bytes, strip_bytes), CACHE_LINE);
    size_t working = encoder->threads * (encoder->scratch_bytes + SLOTS_PER_THREAD * encoder->packed_bytes);
    encoder->memory = g_try_malloc(working + strip_bytes + encoder->stored.row_bytes);
    if (!encoder->memory) return encoder_fail(encoder, g_strerror(ENOMEM), error);
    encoder->held = encoder->memory + working;
    return true;
}

Encoder *encoder_open(const Format *format, FILE *stream, const char *name, int width, int height,
                      int channels, const EncodeOptions *options, Error *error) {
    if (MAX(width, height) > format->max_side) {
        error_set(error, STATUS_OUTPUT, "%s: %dx%d is more than %s allows, %d pixels a side; write a PNG",
                  name, width, height, format->name, format->max_side);
        return NULL;
    }
    Scalar type = format_component_type(format, options->depth_16);
    g_autoptr(Encoder) encoder = g_new0(Encoder, 1);
    encoder->format = format;
    encoder->options = options;
    encoder->name = name;
    encoder->stream = stream;
    encoder->stored = image_view(NULL, width, height, type, channels);
    if (!format->has_alpha)
        encoder->stored =
            image_view(NULL, width, height, encoder->stored.type, image_colors(&encoder->stored));
    encoder->strip_rows = default_strip_rows(&encoder->stored);
    if (format->encoder->begin && !format->encoder->begin(encoder, error)) return NULL;
    return check_stream(encoder, error) ? g_steal_pointer(&encoder) : NULL;
}

static uint8_t *held_row(const Encoder *encoder, int y) {
    return encoder->held + (y - encoder->rows_emitted + 1) * encoder->stored.row_bytes;
}

const uint8_t *encoder_row(const Encoder *encoder, Strip *strip, int y, uint8_t *buffer) {
    const Image *stored = &encoder->stored;
    if (y < encoder->rows_taken) return held_row(encoder, y);
    const uint8_t *row = image_row(&encoder->arriving, y - encoder->rows_taken);
    bool swaps = encoder->big_endian && stored->type == SCALAR_U16;
    if (encoder->converter.is_plain_copy && !swaps) return row;

    Faults nans = converter_run(&encoder->converter, row, buffer);
    int picture_y = encoder->format->bottom_first ? stored->height - 1 - y : y;
    if (y >= strip->first_row) faults_add(&strip->nans, nans, (uint64_t)picture_y * stored->width);
    uint16_t *components = (uint16_t *)buffer;
    for (ptrdiff_t i = 0; swaps && i < stored->row_bytes / 2; i++)
        components[i] = GUINT16_TO_BE(components[i]);
    return buffer;
}

static void copy_row(const Encoder *encoder, Strip *strip, int y, uint8_t *to) {
    const uint8_t *row = encoder_row(encoder, strip, y, to);
    if (row != to) memcpy(to, row, (size_t)encoder->stored.row_bytes);
}

void encoder_pack_rows(const Encoder *encoder, Strip *strip, void *scratch G_GNUC_UNUSED) {
    for (int i = 0; i < strip->row_count; i++)
        copy_row(encoder, strip, strip->first_row + i, strip->bytes + i * encoder->stored.row_bytes);
    strip->size = (size_t)strip->row_count * encoder->stored.row_bytes;
}

// The strips that one encoder_write() completes. Strip i uses slot i % slots of the ring.
typedef struct {
    Encoder *encoder;
    pthread_mutex_t lock;
    pthread_cond_t slot_freed;
    Strip *packed; // a slot's row_count is 0 until its strip is ready
    size_t slots, emitted;
    bool is_emitting, has_failed;
    Error *error;
} Batch;

static bool emit(Encoder *encoder, const Strip *strip, Error *error) {
    const EncoderMethods *methods = encoder->format->encoder;
    faults_add(&encoder->nans, strip->nans, 0);
    if (!methods->emit)
        encoder_put(encoder, strip->bytes, strip->size);
    else if (!methods->emit(encoder, strip, error))
        return false;
    return check_stream(encoder, error);
}

// Called with the lock. One thread writes whatever is ready while the others go on packing.
static void emit_ready_strips(Batch *batch) {
    while (!batch->is_emitting && !batch->has_failed &&
           batch->packed[batch->emitted % batch->slots].row_count) {
        Strip *strip = &batch->packed[batch->emitted % batch->slots];
        batch->is_emitting = true;
        pthread_mutex_unlock(&batch->lock);
        bool ok = emit(batch->encoder, strip, batch->error);
        pthread_mutex_lock(&batch->lock);
        batch->is_emitting = false;
        batch->has_failed = !ok;
        batch->emitted++;
        strip->row_count = 0;
        pthread_cond_broadcast(&batch->slot_freed);
    }
}

static void encode_strip(void *context, size_t index, int thread) {
    Batch *batch = context;
    const Encoder *encoder = batch->encoder;
    pthread_mutex_lock(&batch->lock);
    while (index >= batch->emitted + batch->slots && !batch->has_failed)
        pthread_cond_wait(&batch->slot_freed, &batch->lock);
    bool has_failed = batch->has_failed;
    pthread_mutex_unlock(&batch->lock);
    if (has_failed) return;

    size_t slot = index % batch->slots;
    Strip strip = {.first_row = encoder->rows_emitted + (int)index * encoder->strip_rows,
                   .bytes = encoder->memory + encoder->threads * encoder->scratch_bytes +
                            slot * encoder->packed_bytes};
    strip.row_count = MIN(encoder->strip_rows, encoder->stored.height - strip.first_row);
    encoder->format->encoder->pack(encoder, &strip, encoder->memory + thread * encoder->scratch_bytes);

    pthread_mutex_lock(&batch->lock);
    batch->packed[slot] = strip;
    emit_ready_strips(batch);
    pthread_mutex_unlock(&batch->lock);
}

// Keeps what the next encoder_write() needs of the rows up to `end`, of which those up to `emitted` are done.
static void hold_rows(Encoder *encoder, int emitted, int end) {
    Strip rest = {.first_row = emitted};
    int first = MAX(encoder->rows_taken, emitted - 1);
    encoder->rows_emitted = emitted;
    for (int y = first; y < end; y++) copy_row(encoder, &rest, y, held_row(encoder, y));
    faults_add(&encoder->nans, rest.nans, 0);
}

bool encoder_write(Encoder *encoder, const Image *rows, Error *error) {
    const int height = encoder->stored.height;
    const int end = encoder->rows_taken + rows->height;
    g_assert(rows->width == encoder->stored.width && end <= height);
    if (!encoder->memory && !allocate(encoder, error)) return false;
    encoder->arriving = encoder->format->bottom_first ? image_flipped(rows) : *rows;
    const EncodeOptions *options = encoder->options;
    converter_init(&encoder->converter, rows, &encoder->stored, options->toned ? NULL : &options->tone);

    const int complete = end == height ? end : end - end % encoder->strip_rows;
    const size_t strips =
        (size_t)(complete - encoder->rows_emitted + encoder->strip_rows - 1) / encoder->strip_rows;
    Batch batch = {.encoder = encoder,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .slot_freed = PTHREAD_COND_INITIALIZER,
                   .slots = (size_t)encoder->threads * SLOTS_PER_THREAD,
                   .error = error};
    batch.packed = g_new0(Strip, batch.slots);
    parallel_for(strips, encoder->threads, encode_strip, &batch);
    g_free(batch.packed);

    if (end < height) hold_rows(encoder, complete, end);
    encoder->rows_emitted = complete;
    encoder->rows_taken = end;
    return !batch.has_failed;
}

bool encoder_write_coded(Encoder *encoder, uint8_t *bytes, const CodedStrip *strips, size_t count,
                         Error *error) {
    if (!encoder->format->encoder->emit_coded(encoder, bytes, strips, count, error)) return false;
    for (size_t i = 0; i < count; i++) encoder->rows_taken += strips[i].row_count;
    return check_stream(encoder, error);
}

bool encoder_finish(Encoder *encoder, Faults *nans, Error *error) {
    g_assert(encoder->rows_taken == encoder->stored.height);
    if (nans) faults_add(nans, encoder->nans, 0);
    if (encoder->format->encoder->end && !encoder->format->encoder->end(encoder, error)) return false;
    if (!encoder->write_errno && fflush(encoder->stream) != 0) encoder->write_errno = errno;
    return check_stream(encoder, error);
}

void encoder_free(Encoder *encoder) {
    if (!encoder) return;
    if (encoder->state) encoder->format->encoder->free_state(encoder->state);
    g_free(encoder->memory);
    g_free(encoder);
}
