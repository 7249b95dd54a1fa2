#include "sink/sink.h"

#include "base/channel.h"
#include "base/file.h"
#include "protocol/messages.h"
#include "sink/buffer_compare.h"

typedef struct {
    Sink sink;
    BufferExpectation expectation;
    int channel;
    Array reference;
    char *path; // of that reference
} ComparisonSink;

static bool read_reference(ComparisonSink *comparison, int frame, Error *error) {
    Destination references = destination_of_name(comparison->expectation.references->path);
    g_autofree char *path = destination_path(&references, frame);
    if (g_strcmp0(path, comparison->path) == 0) return true;

    array_clear(&comparison->reference);
    g_free(comparison->path);
    comparison->path = g_strdup(path);
    g_autoptr(GBytes) content = file_map(path, error);
    return content && array_from_npy(content, path, &comparison->reference, error);
}

static bool take(Sink *sink, const Band *band, Error *error) {
    ComparisonSink *comparison = (ComparisonSink *)sink;
    const BufferExpectation *expectation = &comparison->expectation;
    if (band->state != BAND_FINISHED) return true;

    BufferView view;
    BufferComparison result = {
        .expectation = expectation->index, .frame = band->frame, .tolerance = expectation->tolerance};
    if (!read_reference(comparison, band->frame, error) ||
        !engine_view_buffer(sink->context->engine, expectation->buffer, expectation->references->mean, &view,
                            error) ||
        !buffer_compare(sink->context->device, &view, &comparison->reference, &result, error))
        return false;
    channel_send(comparison->channel, MESSAGE_COMPARISON, (Span){&result, sizeof result}, NULL, 0);
    return true;
}

static void clear(Sink *sink) {
    ComparisonSink *comparison = (ComparisonSink *)sink;
    array_clear(&comparison->reference);
    g_free(comparison->path);
}

Sink *comparison_sink_new(const SinkContext *context, BufferExpectation expectation, int channel,
                          Error *error) {
    static const SinkMethods methods = {.take = take, .clear = clear};
    ComparisonSink *comparison = g_new(ComparisonSink, 1);
    *comparison =
        (ComparisonSink){.sink = {&methods, context}, .expectation = expectation, .channel = channel};
    if (read_reference(comparison, expectation.first_frame, error)) return &comparison->sink;
    sink_free(comparison);
    return NULL;
}
