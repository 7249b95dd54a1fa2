#include "sink/sink.h"

#include "engine/coder_kernels.h"
#include "sink/picture_file.h"

typedef struct {
    Sink sink;
    Destination destination;
    Image shape;
    Readback *readback;
    Outfile held;

    // Of the frame in hand.
    PictureFile picture;
    char *recipe;
    int band_first_row;
} StillSink;

static bool open_file(StillSink *still, const Band *band, Error *error) {
    picture_file_clear(&still->picture);
    return picture_file_open(&still->picture, &still->destination, band->frame,
                             still->sink.context->stdout_fd, error);
}

// A file that cannot be made is found before the work. A pipe is opened after it, since that waits for a
// reader.
static bool begin(Sink *sink, Band *band, Error *error) {
    StillSink *still = (StillSink *)sink;
    return !band->is_first || still->destination.is_stream || open_file(still, band, error);
}

static bool start_picture(StillSink *still, const Band *band, Error *error) {
    if (still->destination.is_stream && !open_file(still, band, error)) return false;
    g_free(still->recipe);
    EncodeOptions options = encode_options(still->sink.context->outputs);
    options.recipe = still->recipe = g_strdup(band->recipe);
    return picture_file_start(&still->picture, still->destination.format, still->shape, options, error);
}

static bool encode_rows(void *data, const Rows *rows, int first_row, Error *error) {
    StillSink *still = data;
    uint64_t first_pixel = (uint64_t)(still->band_first_row + first_row) * (uint64_t)still->shape.width;
    faults_add(still->sink.context->nans, rows->nans, first_pixel);
    still->picture.options.toned = rows->toned;
    return rows_encode(rows, still->picture.encoder, error);
}

static bool take(Sink *sink, const Band *band, Error *error) {
    StillSink *still = (StillSink *)sink;
    if (band->is_first && !start_picture(still, band, error)) return false;
    still->band_first_row = band->rows.first;
    Canvas canvas;
    if (!sink_canvas(sink->context, &canvas, error) ||
        !readback_in_pieces(still->readback, &canvas, sink->takes_bottom_first, encode_rows, still, error))
        return false;
    if (!band->is_last) return true;
    return picture_file_commit(&still->picture, sink->context->nans, error) &&
           frame_list_add(band->frame_list, band->frame, error);
}

static void clear(Sink *sink) {
    StillSink *still = (StillSink *)sink;
    picture_file_clear(&still->picture);
    g_free(still->recipe);
    readback_free(still->readback);
    outfile_discard(&still->held);
}

Sink *still_sink_new(const SinkContext *context, const Destination *destination, Error *error) {
    static const SinkMethods methods = {.begin = begin, .take = take, .clear = clear};
    PictureShape shape;
    if (!sink_shape(context, &shape, error)) return NULL;
    Target target = destination_target_on(context->device, destination, context->outputs, shape.width,
                                          shape.height, shape.channels);
    if (form_is_coded(target.form) && !coder_kernels_build(context->device, error)) return NULL;
    StillSink *still = g_new(StillSink, 1);
    *still = (StillSink){.sink = {&methods, context, .takes_bottom_first = destination->format->bottom_first},
                         .destination = *destination,
                         .picture = {.is_alone = picture_frame_count(context->picture) == 1},
                         .shape = image_view(NULL, shape.width, shape.height, target.type, target.channels),
                         .readback = readback_new(context->device, target, true)};
    if (hold_stream_open(&still->held, destination, picture_frame_count(context->picture), context->stdout_fd,
                         error))
        return &still->sink;
    sink_free(still);
    return NULL;
}
