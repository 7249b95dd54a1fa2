#include "sink/frame_queue.h"

#include "base/parallel.h"

// Writing a file is one thread's work, so several frames must be in flight to keep many cores busy. Each
// costs a frame of memory, and on a GPU the time to pin it.
#define MIN_SLOTS 2
#define MAX_SLOTS 8
#define CORES_A_SLOT 2

// A frame that the device compresses needs a core only while it is written, and little pinned memory.
#define MAX_CODED_SLOTS 16
#define SHARE_OF_DEVICE_MEMORY 8 // the slots take about one part in this many

typedef struct {
    Readback *readback;
    int turn, frame;
    char *recipe;
    const FrameList *frame_list;
} Slot;

struct FrameQueue {
    Film *film;
    EncodeOptions options;
    Slot slots[MAX_CODED_SLOTS];
    int slot_count, next_turn;
    GAsyncQueue *idle;
    GThreadPool *writers;

    GMutex lock; // for the rest
    Error error;
    Faults nans;
};

static void write_frame(void *data, void *context) {
    Slot *slot = data;
    FrameQueue *queue = context;
    EncodeOptions options = queue->options;
    options.recipe = slot->recipe;
    Rows rows = {0};
    Error error;
    bool ok = readback_finish(slot->readback, &rows, &error) &&
              film_write(queue->film, slot->turn, slot->frame, &rows, options, &rows.nans, &error) &&
              frame_list_add(slot->frame_list, slot->frame, &error);
    g_clear_pointer(&slot->recipe, g_free);
    g_mutex_lock(&queue->lock);
    if (!ok && queue->error.status == STATUS_OK) queue->error = error;
    faults_add(&queue->nans, rows.nans, 0);
    g_mutex_unlock(&queue->lock);
    if (!ok) film_abandon(queue->film);
    g_async_queue_push(queue->idle, slot);
}

static int count_slots(const Device *device, const Target *target, int cores) {
    if (!form_is_coded(target->form)) return CLAMP(cores / CORES_A_SLOT, MIN_SLOTS, MAX_SLOTS);
    size_t frame_bytes = target_row_bytes(target, target->width) * (size_t)target->height;
    size_t fitting = device_info(device)->memory_bytes / SHARE_OF_DEVICE_MEMORY / frame_bytes;
    return (int)CLAMP(MIN((size_t)cores, fitting), MIN_SLOTS, MAX_CODED_SLOTS);
}

FrameQueue *frame_queue_new(Device *device, EncodeOptions options, Target target, Film *film) {
    int cores = parallel_threads(SIZE_MAX, 0);
    FrameQueue *queue = g_new(FrameQueue, 1);
    *queue = (FrameQueue){.film = film,
                          .options = options,
                          .idle = g_async_queue_new(),
                          .slot_count = count_slots(device, &target, cores)};
    queue->options.toned = true;
    // With more threads than cores, a frame's strips would wait for a thread that has no core.
    queue->options.threads = (cores + queue->slot_count - 1) / queue->slot_count;
    g_mutex_init(&queue->lock);
    queue->writers = g_thread_pool_new(write_frame, queue, queue->slot_count, true, NULL);
    for (int i = 0; i < queue->slot_count; i++) {
        queue->slots[i].readback = readback_new(device, target, false);
        g_async_queue_push(queue->idle, &queue->slots[i]);
    }
    return queue;
}

static bool check(FrameQueue *queue, Error *error) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&queue->lock);
    if (queue->error.status != STATUS_OK) *error = queue->error;
    return queue->error.status == STATUS_OK;
}

bool frame_queue_add(FrameQueue *queue, const Canvas *canvas, int frame, char *recipe,
                     const FrameList *frame_list, Error *error) {
    Slot *slot = g_async_queue_pop(queue->idle);
    slot->turn = queue->next_turn++;
    slot->frame = frame;
    slot->recipe = recipe;
    slot->frame_list = frame_list;
    if (!check(queue, error) || !readback_start(slot->readback, canvas, 0, canvas->height, error))
        return false;
    g_thread_pool_push(queue->writers, slot, NULL);
    return true;
}

static void wait_for_writers(FrameQueue *queue) {
    if (queue->writers) g_thread_pool_free(g_steal_pointer(&queue->writers), false, true);
}

bool frame_queue_finish(FrameQueue *queue, Faults *nans, Error *error) {
    wait_for_writers(queue);
    faults_add(nans, queue->nans, 0);
    return check(queue, error);
}

void frame_queue_free(FrameQueue *queue) {
    if (!queue) return;
    wait_for_writers(queue);
    for (int i = 0; i < queue->slot_count; i++) {
        readback_free(queue->slots[i].readback);
        g_free(queue->slots[i].recipe);
    }
    g_async_queue_unref(queue->idle);
    g_mutex_clear(&queue->lock);
    g_free(queue);
}
