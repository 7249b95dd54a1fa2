#include "sink/checkpoint_sink.h"

#include "sink/parts.h"

typedef struct {
    Sink sink;
    const GPtrArray *paths;
    const atomic_bool *stop;
} MergeSink;

static bool is_stopped(void *context) {
    return *((MergeSink *)context)->stop;
}

static bool begin(Sink *sink, Band *band, Error *error) {
    MergeSink *merge = (MergeSink *)sink;
    g_auto(Checkpoint) total = {0};
    if (!parts_merge(merge->paths, is_stopped, merge, &total, error)) return false;

    PictureShape shape = engine_shape(sink->context->engine);
    if (total.stats.width != shape.width || total.stats.height != shape.height)
        return fail(error, STATUS_USAGE,
                    "the parts are %dx%d, and their recipe gives another size; render them again",
                    total.stats.width, total.stats.height);
    band->samples = total.samples;
    band->dropped = stats_dropped(&total.stats, total.samples);
    return engine_resume(sink->context->engine, &total.stats, total.samples, (Span){0},
                         (Moment){band->frame, total.samples}, error);
}

static bool take(Sink *sink G_GNUC_UNUSED, const Band *band G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    return true;
}

Sink *merge_sink_new(const SinkContext *context, const GPtrArray *paths, const atomic_bool *stop) {
    static const SinkMethods methods = {.begin = begin, .take = take};
    MergeSink *merge = g_new(MergeSink, 1);
    *merge = (MergeSink){{.methods = &methods, .context = context}, paths, stop};
    return &merge->sink;
}
