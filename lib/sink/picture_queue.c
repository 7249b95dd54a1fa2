#include "sink/picture_queue.h"

#include "base/parallel.h"
#include "sink/picture_file.h"

// Decoders share the cores, and each slot costs a picture's memory.
#define MIN_SLOTS 2
#define MAX_SLOTS 12

typedef struct {
    Readback *readback;
    Canvas canvas; // for whose like the readback was made
    Target target;

    Destination destination;
    char *path, *recipe;
    int frame;
    EncodeOptions options;
    guint number;
} Slot;

struct PictureQueue {
    Device *device;
    Slot slots[MAX_SLOTS];
    int slot_count, threads_a_slot;
    guint number;
    GAsyncQueue *idle, *receipts;
    GThreadPool *writers;
};

static void write_picture(void *data, void *context) {
    Slot *slot = data;
    PictureQueue *queue = context;
    Receipt *receipt = g_new(Receipt, 1);
    *receipt = (Receipt){.number = slot->number, .width = slot->canvas.width};
    Rows rows = {0};
    if (readback_finish(slot->readback, &rows, &receipt->error) &&
        picture_write_rows(&slot->destination, slot->frame, &rows, slot->options, -1, &rows.nans,
                           &receipt->error))
        receipt->error.status = STATUS_OK;
    receipt->nans = rows.nans;
    g_async_queue_push(queue->receipts, receipt);
    g_async_queue_push(queue->idle, slot);
}

PictureQueue *picture_queue_new(Device *device) {
    int cores = parallel_threads(SIZE_MAX, 0);
    PictureQueue *queue = g_new(PictureQueue, 1);
    *queue = (PictureQueue){.device = device,
                            .slot_count = CLAMP(cores / 2, MIN_SLOTS, MAX_SLOTS),
                            .idle = g_async_queue_new(),
                            .receipts = g_async_queue_new_full(g_free)};
    queue->threads_a_slot = (cores + queue->slot_count - 1) / queue->slot_count;
    queue->writers = g_thread_pool_new(write_picture, queue, queue->slot_count, true, NULL);
    for (int i = 0; i < queue->slot_count; i++) g_async_queue_push(queue->idle, &queue->slots[i]);
    return queue;
}

void picture_queue_set_number(PictureQueue *queue, guint number) {
    queue->number = number;
}

void picture_queue_finish(PictureQueue *queue) {
    if (queue->writers) g_thread_pool_free(g_steal_pointer(&queue->writers), false, true);
}

Receipt *picture_queue_receipt(PictureQueue *queue) {
    return g_async_queue_try_pop(queue->receipts);
}

void picture_queue_free(PictureQueue *queue) {
    if (!queue) return;
    picture_queue_finish(queue);
    for (int i = 0; i < queue->slot_count; i++) {
        readback_free(queue->slots[i].readback);
        g_free(queue->slots[i].path);
        g_free(queue->slots[i].recipe);
    }
    g_async_queue_unref(queue->idle);
    g_async_queue_unref(queue->receipts);
    g_free(queue);
}

typedef struct {
    Sink sink;
    Destination destination;
    PictureQueue *queue;
} QueuedSink;

static bool has_same_layout(PixelLayout a, PixelLayout b) {
    return a.type == b.type && a.channels == b.channels && a.pixel_components == b.pixel_components &&
           a.bgr == b.bgr;
}

static bool is_same_target(Target a, Target b) {
    return a.type == b.type && a.channels == b.channels && a.tone.curve == b.tone.curve &&
           a.tone.exposure_stops == b.tone.exposure_stops && a.form == b.form && a.height == b.height;
}

static bool readback_suits(const Slot *slot, const Canvas *canvas, Target target) {
    return slot->readback && slot->canvas.width == canvas->width &&
           has_same_layout(slot->canvas.pixels, canvas->pixels) && is_same_target(slot->target, target);
}

static bool take(Sink *sink, const Band *band, Error *error) {
    QueuedSink *own = (QueuedSink *)sink;
    PictureQueue *queue = own->queue;
    Canvas canvas;
    if (!sink_canvas(sink->context, &canvas, error)) return false;
    Target target = destination_target_on(queue->device, &own->destination, sink->context->outputs,
                                          canvas.width, canvas.height, canvas.pixels.channels);

    Slot *slot = g_async_queue_pop(queue->idle);
    if (!readback_suits(slot, &canvas, target)) g_clear_pointer(&slot->readback, readback_free);
    g_free(slot->path);
    g_free(slot->recipe);
    *slot = (Slot){.readback = slot->readback ? slot->readback : readback_new(queue->device, target, false),
                   .canvas = canvas,
                   .target = target,
                   .destination = own->destination,
                   .path = g_strdup(own->destination.path),
                   .recipe = g_strdup(band->recipe),
                   .frame = band->frame,
                   .options = encode_options(sink->context->outputs),
                   .number = queue->number};
    slot->destination.path = slot->path;
    slot->options.recipe = slot->recipe;
    slot->options.toned = true;
    slot->options.threads = queue->threads_a_slot;
    bool ok = readback_start(slot->readback, &canvas, 0, canvas.height, error);
    if (ok)
        g_thread_pool_push(queue->writers, slot, NULL);
    else
        g_async_queue_push(queue->idle, slot);
    return ok;
}

Sink *queued_sink_new(const SinkContext *context, const Destination *destination, PictureQueue *queue) {
    static const SinkMethods methods = {.take = take};
    QueuedSink *own = g_new(QueuedSink, 1);
    *own = (QueuedSink){{.methods = &methods, .context = context}, *destination, queue};
    return &own->sink;
}
