#include "sink/sink.h"

bool sink_canvas(const SinkContext *context, Canvas *canvas, Error *error) {
    return context->buffer ? engine_buffer_as_picture(context->engine, context->buffer, context->takes_mean,
                                                      canvas, error)
                           : engine_canvas(context->engine, canvas, error);
}

bool sink_shape(const SinkContext *context, PictureShape *shape, Error *error) {
    *shape = engine_shape(context->engine);
    if (!context->buffer) return true;

    Canvas canvas;
    if (!sink_canvas(context, &canvas, error)) return fail_in(error, "%s", context->outputs->path);
    shape->width = canvas.width;
    shape->height = canvas.height;
    shape->channels = canvas.pixels.channels;
    return true;
}
