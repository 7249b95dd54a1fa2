#include "sink/sink.h"

#include "sink/picture_file.h"

typedef struct {
    Sink sink;
    Outfile held;
} DeviationSink;

static bool take(Sink *sink, const Band *band, Error *error) {
    const SinkContext *context = sink->context;
    PictureShape shape = engine_shape(context->engine);
    g_auto(SampleStats) stats = {0};
    return stats_new(&stats, shape.width, shape.height, shape.sample_channels, error) &&
           engine_read_stats(context->engine, &stats, error) &&
           deviation_write(context->outputs, &stats, band->frame, context->stdout_fd, error);
}

static void clear(Sink *sink) {
    outfile_discard(&((DeviationSink *)sink)->held);
}

Sink *deviation_sink_new(const SinkContext *context, Error *error) {
    static const SinkMethods methods = {.take = take, .clear = clear};
    DeviationSink *deviation = g_new(DeviationSink, 1);
    *deviation = (DeviationSink){.sink = {&methods, context}};
    Destination destination;
    if (destination_of_picture(context->outputs->stddev, &destination, error) &&
        hold_stream_open(&deviation->held, &destination, picture_frame_count(context->picture),
                         context->stdout_fd, error))
        return &deviation->sink;
    sink_free(deviation);
    return NULL;
}
