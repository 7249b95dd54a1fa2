#include "run/read_ahead.h"

#include "base/file.h"
#include "base/pages.h"
#include "base/parallel.h"
#include "cl/upload.h"
#include "codec/decode_again.h"

// Beyond this many, the device or the disk is the limit, and each thread still costs a picture's memory.
#define MAX_THREADS 32
// One file is on the device, and a slow one at the head of the line should not leave cores idle.
#define SPARE_SLOTS(threads) (1 + (threads) / 4)

typedef struct {
    const char *path;
    GivenPicture picture;
    Upload *upload;
    Error error;
    bool is_ready;
} Slot;

struct ReadAhead {
    const GPtrArray *paths;
    ReadAheadSetup setup;
    Slot *slots; // file i has slot i % slot_count
    guint slot_count, next;
    GThreadPool *threads;
    GMutex lock;
    GCond has_ready;
};

static bool is_packed_bytes(const Image *image) {
    return image->type == SCALAR_U8 && !image->bgr && image->pixel_components == image->channels &&
           image->storage && image->top_row == pages_data(image->storage) &&
           image->row_bytes == (ptrdiff_t)image->width * image->channels;
}

static bool read_picture(const ReadAheadSetup *setup, Slot *slot, Error *error) {
    GivenPicture *picture = &slot->picture;
    const Image *image = &picture->image;
    g_autoptr(GBytes) content = file_map(slot->path, error);
    if (!content || !decode_image_again(content, slot->path, &picture->image, error)) return false;
    if (setup->hashes) picture->hash = hash_spans((Span[]){span_of(content)}, 1);
    if (!setup->sends_bytes || !is_packed_bytes(image)) return true;
    picture->sent =
        upload_send(slot->upload, image->storage, (size_t)image->row_bytes * (size_t)image->height, error);
    return picture->sent != NULL;
}

static void fill_slot(void *data, void *context) {
    Slot *slot = data;
    ReadAhead *ahead = context;
    slot->picture.sent = NULL;
    if (!decode_knows_extension(slot->path) || read_picture(&ahead->setup, slot, &slot->error))
        slot->error.status = STATUS_OK;

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&ahead->lock);
    slot->is_ready = true;
    g_cond_signal(&ahead->has_ready);
}

static void start_file(ReadAhead *ahead, guint index) {
    if (index >= ahead->paths->len) return;
    Slot *slot = &ahead->slots[index % ahead->slot_count];
    // Only bytes that were sent are sure not to be part of the last file's input.
    if (!slot->picture.sent) image_clear(&slot->picture.image);
    slot->path = ahead->paths->pdata[index];
    slot->is_ready = false;
    g_thread_pool_push(ahead->threads, slot, NULL);
}

ReadAhead *read_ahead_new(const GPtrArray *paths, ReadAheadSetup setup) {
    int threads = parallel_threads(MIN(paths->len, MAX_THREADS), 0);
    ReadAhead *ahead = g_new(ReadAhead, 1);
    *ahead = (ReadAhead){paths, setup, .slot_count = (guint)(threads + SPARE_SLOTS(threads))};
    ahead->slots = g_new0(Slot, ahead->slot_count);
    g_mutex_init(&ahead->lock);
    g_cond_init(&ahead->has_ready);
    ahead->threads = g_thread_pool_new(fill_slot, ahead, threads, true, NULL);
    for (guint i = 0; i < ahead->slot_count; i++) {
        ahead->slots[i].picture.name = setup.name;
        ahead->slots[i].upload = upload_new(setup.device);
        start_file(ahead, i);
    }
    return ahead;
}

bool read_ahead_next(ReadAhead *ahead, const GivenPicture **picture, Error *error) {
    if (ahead->next > 0) start_file(ahead, ahead->next - 1 + ahead->slot_count);
    Slot *slot = &ahead->slots[ahead->next++ % ahead->slot_count];
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&ahead->lock);
    while (!slot->is_ready) g_cond_wait(&ahead->has_ready, &ahead->lock);

    *picture = decode_knows_extension(slot->path) ? &slot->picture : NULL;
    if (slot->error.status != STATUS_OK) *error = slot->error;
    return slot->error.status == STATUS_OK;
}

void read_ahead_free(ReadAhead *ahead) {
    if (!ahead) return;
    g_thread_pool_free(ahead->threads, true, true);
    for (guint i = 0; i < ahead->slot_count; i++) {
        upload_free(ahead->slots[i].upload);
        image_clear(&ahead->slots[i].picture.image);
    }
    g_mutex_clear(&ahead->lock);
    g_cond_clear(&ahead->has_ready);
    g_free(ahead->slots);
    g_free(ahead);
}
