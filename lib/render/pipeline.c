#include "render/pipeline.h"

#include "base/parallel.h"

// Writing a file is one thread's work, so several frames must be in flight to keep many cores busy. Each
// costs a frame of memory, and on a GPU the time to pin it.
#define MIN_SLOTS 2
#define MAX_SLOTS 8
#define CORES_A_SLOT 2

typedef struct {
    Readback *readback;
    int turn, frame;
    char *recipe;
    const Journal *journal;
} Slot;

struct Pipeline {
    Film *film;
    EncodeOptions options;
    Slot slots[MAX_SLOTS];
    int slot_count, next_turn;
    GAsyncQueue *idle;
    GThreadPool *writers;

    GMutex lock; // for the rest
    Error error;
    Faults nans;
};

static void write_frame(void *data, void *context) {
    Slot *slot = data;
    Pipeline *pipeline = context;
    EncodeOptions options = pipeline->options;
    options.recipe = slot->recipe;
    Rows rows = {0};
    Error error;
    bool ok = readback_finish(slot->readback, &rows, &error) &&
              film_write(pipeline->film, slot->turn, slot->frame, &rows.image, options, &rows.nans, &error) &&
              journal_add(slot->journal, slot->frame, &error);
    g_clear_pointer(&slot->recipe, g_free);
    g_mutex_lock(&pipeline->lock);
    if (!ok && pipeline->error.status == STATUS_OK) pipeline->error = error;
    faults_add(&pipeline->nans, rows.nans, 0);
    g_mutex_unlock(&pipeline->lock);
    if (!ok) film_abandon(pipeline->film);
    g_async_queue_push(pipeline->idle, slot);
}

Pipeline *pipeline_new(Device *device, const Job *job, Target target, Film *film) {
    int cores = parallel_threads(SIZE_MAX, 0);
    Pipeline *pipeline = g_new(Pipeline, 1);
    *pipeline = (Pipeline){.film = film,
                           .options = encode_options(job),
                           .idle = g_async_queue_new(),
                           .slot_count = CLAMP(cores / CORES_A_SLOT, MIN_SLOTS, MAX_SLOTS)};
    pipeline->options.toned = true;
    // More threads than cores make the bands of a frame wait for one that was put off.
    pipeline->options.threads = (cores + pipeline->slot_count - 1) / pipeline->slot_count;
    g_mutex_init(&pipeline->lock);
    pipeline->writers = g_thread_pool_new(write_frame, pipeline, pipeline->slot_count, true, NULL);
    for (int i = 0; i < pipeline->slot_count; i++) {
        pipeline->slots[i].readback = readback_new(device, job, target, false);
        g_async_queue_push(pipeline->idle, &pipeline->slots[i]);
    }
    return pipeline;
}

static bool check(Pipeline *pipeline, Error *error) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pipeline->lock);
    if (pipeline->error.status != STATUS_OK) *error = pipeline->error;
    return pipeline->error.status == STATUS_OK;
}

bool pipeline_add(Pipeline *pipeline, const Canvas *canvas, int frame, char *recipe, const Journal *journal,
                  Error *error) {
    Slot *slot = g_async_queue_pop(pipeline->idle);
    slot->turn = pipeline->next_turn++;
    slot->frame = frame;
    slot->recipe = recipe;
    slot->journal = journal;
    if (!check(pipeline, error) || !readback_start(slot->readback, canvas, 0, canvas->height, error))
        return false;
    g_thread_pool_push(pipeline->writers, slot, NULL);
    return true;
}

static void wait_for_writers(Pipeline *pipeline) {
    if (pipeline->writers) g_thread_pool_free(g_steal_pointer(&pipeline->writers), false, true);
}

bool pipeline_finish(Pipeline *pipeline, Faults *nans, Error *error) {
    wait_for_writers(pipeline);
    faults_add(nans, pipeline->nans, 0);
    return check(pipeline, error);
}

void pipeline_free(Pipeline *pipeline) {
    if (!pipeline) return;
    wait_for_writers(pipeline);
    for (int i = 0; i < pipeline->slot_count; i++) {
        readback_free(pipeline->slots[i].readback);
        g_free(pipeline->slots[i].recipe);
    }
    g_async_queue_unref(pipeline->idle);
    g_mutex_clear(&pipeline->lock);
    g_free(pipeline);
}
