#include "sink/sink.h"

#include "sink/frame_queue.h"

typedef struct {
    Sink sink;
    Film *film;
    FrameQueue *queue;
} FilmSink;

static bool take(Sink *sink, const Band *band, Error *error) {
    FilmSink *film = (FilmSink *)sink;
    Canvas canvas;
    return sink_canvas(sink->context, &canvas, error) &&
           frame_queue_add(film->queue, &canvas, band->frame, g_strdup(band->recipe), band->frame_list,
                           error);
}

static bool finish(Sink *sink, Error *error) {
    FilmSink *film = (FilmSink *)sink;
    return frame_queue_finish(film->queue, sink->context->nans, error) && film_finish(film->film, error);
}

static void clear(Sink *sink) {
    FilmSink *film = (FilmSink *)sink;
    film_abandon(film->film);
    frame_queue_free(film->queue);
    film_free(film->film);
}

Sink *film_sink_new(const SinkContext *context, const Destination *destination, Error *error) {
    static const SinkMethods methods = {.take = take, .finish = finish, .clear = clear};
    PictureShape shape;
    if (!sink_shape(context, &shape, error)) return NULL;
    Target target = destination_target_on(context->device, destination, context->outputs, shape.width,
                                          shape.height, shape.channels);
    Image frame = image_view(NULL, shape.width, shape.height, target.type, target.channels);
    Film *opened = film_open(destination, frame, target.form, context->picture, context->outputs,
                             context->stdout_fd, error);
    if (!opened) return NULL;
    FilmSink *film = g_new(FilmSink, 1);
    *film = (FilmSink){
        .sink = {&methods, context},
        .film = opened,
        .queue = frame_queue_new(context->device, encode_options(context->outputs), target, opened)};
    return &film->sink;
}
