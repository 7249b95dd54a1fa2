// Pictures and their statistics for the supervisor, in memory files that travel with a message.
#include "sink/sink.h"

#include "base/channel.h"
#include "base/pages.h"
#include "image/convert.h"
#include "protocol/messages.h"
#include "sink/buffer_picture.h"
#include "sink/memory_png.h"

#include <sys/socket.h>
#include <unistd.h>

// The first sample shows at once, and the eye gains nothing from more than ten pictures a second.
static const UpdatePace previewing = {.first_seconds = 0, .least_seconds = 0.1, .most_share = 0.2};

typedef struct {
    Sink sink;
    int channel;
    Target target;
    Readback *readback; // NULL for statistics
    MemoryPng *png;     // or NULL
    SharedExtras extras;

    // The memory that is being filled.
    int fd;
    GBytes *pages;
    int band_first_row;
    Faults nans;
} SharedSink;

static void drop_memory(SharedSink *shared) {
    if (shared->fd >= 0) close(shared->fd);
    shared->fd = -1;
    g_clear_pointer(&shared->pages, g_bytes_unref);
}

static bool make_memory(SharedSink *shared, size_t bytes, Error *error) {
    LendingPool *pool = shared->extras.pool;
    shared->nans = (Faults){0};
    shared->pages = pool ? lending_pool_lend(pool, bytes, &shared->fd, error)
                         : pages_new_shared(bytes, &shared->fd, error);
    return shared->pages != NULL;
}

static PictureInfo picture_info(const SharedSink *shared, const Band *band) {
    const PictureOptions *picture = shared->sink.context->picture;
    PictureShape shape = engine_shape(shared->sink.context->engine);
    return (PictureInfo){.width = shape.width,
                         .height = shape.height,
                         .channels = shared->target.channels,
                         .type = shared->target.type,
                         .tone = shared->target.tone,
                         .frame = band->frame,
                         .time = picture->start_time + band->frame / picture->fps,
                         .samples = picture_takes_samples(picture) ? band->samples : 0,
                         .noise = band->noise,
                         .seconds = band->seconds,
                         .is_processed = picture_is_processed(picture),
                         .is_final = band->state != BAND_UNDER_WAY,
                         .nans = shared->nans,
                         .dropped = band->dropped,
                         .picture_width = shape.width,
                         .picture_height = shape.height};
}

static void send_memory(SharedSink *shared, MessageType type, PictureInfo info) {
    int files[] = {shared->fd, shared->png ? memory_png_file(shared->png, &info.png_bytes) : -1};
    // Each waiting message holds a whole picture, so only a few may wait for a slow supervisor.
    setsockopt(shared->channel, SOL_SOCKET, SO_SNDBUF, &(int){1}, sizeof(int));
    channel_send(shared->channel, type, (Span){&info, sizeof info}, files, shared->png ? 2 : 1);
    drop_memory(shared);
}

// Without pixels.
static Image shared_layout(const SharedSink *shared) {
    PictureShape shape = engine_shape(shared->sink.context->engine);
    return image_view(NULL, shape.width, shape.height, shared->target.type, shared->target.channels);
}

static bool copy_rows(void *data, const Rows *rows, int first_row, Error *error G_GNUC_UNUSED) {
    SharedSink *shared = data;
    int top = shared->band_first_row + first_row;
    Image whole = shared_layout(shared);
    whole.top_row = pages_data(shared->pages);
    Image part = image_rows(&whole, top, rows->image.height);
    Faults nans = rows->nans;
    image_convert(&rows->image, &part, rows->toned ? NULL : &shared->target.tone, 0, &nans);
    // Floats keep their NaNs, so it is for the supervisor to say what becomes of them.
    faults_add(shared->target.type == SCALAR_F32 ? &shared->nans : shared->sink.context->nans, nans,
               (uint64_t)top * (uint64_t)whole.width);
    return true;
}

static bool take_picture(Sink *sink, const Band *band, Error *error) {
    SharedSink *shared = (SharedSink *)sink;
    Image layout = shared_layout(shared);
    if (band->is_first && !make_memory(shared, (size_t)layout.row_bytes * (size_t)layout.height, error))
        return false;
    shared->band_first_row = band->rows.first;
    Canvas canvas;
    if (!engine_canvas(sink->context->engine, &canvas, error) ||
        (shared->png && !memory_png_take(shared->png, band, &canvas, error)) ||
        !readback_in_pieces(shared->readback, &canvas, false, copy_rows, shared, error))
        return false;
    if (band->is_last) send_memory(shared, MESSAGE_PICTURE, picture_info(shared, band));
    return true;
}

static bool take_buffer(Sink *sink, const Band *band, Error *error) {
    SharedSink *shared = (SharedSink *)sink;
    BufferPicture picture;
    if (!buffer_picture_plan(sink->context, shared->extras.buffer, &picture, error) ||
        !make_memory(shared, (size_t)picture.image.row_bytes * (size_t)picture.image.height, error))
        return false;
    picture.image.top_row = pages_data(shared->pages);
    if (!buffer_picture_fill(&picture, sink->context->device, error)) return false;

    PictureInfo info = picture_info(shared, band);
    info.width = picture.image.width;
    info.height = picture.image.height;
    info.channels = picture.image.pixel_components;
    info.numbers = picture.numbers;
    info.tone = picture.tone;
    send_memory(shared, MESSAGE_PICTURE, info);
    return true;
}

static bool take_stats(Sink *sink, const Band *band, Error *error) {
    SharedSink *shared = (SharedSink *)sink;
    PictureShape shape = engine_shape(sink->context->engine);
    if (!make_memory(shared, stats_bytes(shape.width, shape.height), error)) return false;
    SampleStats stats = {shape.width, shape.height, shape.sample_channels, shared->pages};
    if (!engine_read_stats(sink->context->engine, &stats, error)) return false;
    send_memory(shared, MESSAGE_STATS, picture_info(shared, band));
    return true;
}

static void clear(Sink *sink) {
    SharedSink *shared = (SharedSink *)sink;
    drop_memory(shared);
    readback_free(shared->readback);
    memory_png_free(shared->png);
}

Sink *shared_picture_sink_new(const SinkContext *context, int channel, Target target, SharedExtras extras) {
    static const SinkMethods of_picture = {.take = take_picture, .clear = clear};
    static const SinkMethods of_buffer = {.take = take_buffer, .clear = clear};
    SharedSink *shared = g_new(SharedSink, 1);
    *shared = (SharedSink){.sink = {extras.buffer ? &of_buffer : &of_picture, context},
                           .extras = extras,
                           .channel = channel,
                           .target = target,
                           .readback = readback_new(context->device, target, true),
                           .fd = -1};
    if (extras.is_progressive) shared->sink.updates = previewing;
    if (extras.wants_png && !extras.buffer) shared->png = memory_png_new(context);
    return &shared->sink;
}

Sink *shared_stats_sink_new(const SinkContext *context, int channel) {
    static const SinkMethods methods = {.take = take_stats, .clear = clear};
    Target floats = {.type = SCALAR_F32,
                     .channels = engine_shape(context->engine).sample_channels,
                     .tone = outputs_tone(context->outputs)};
    SharedSink *shared = g_new(SharedSink, 1);
    *shared = (SharedSink){.sink = {&methods, context}, .channel = channel, .target = floats, .fd = -1};
    return &shared->sink;
}
