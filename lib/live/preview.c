#include "live/preview.h"

#include "base/pages.h"
#include "sink/picture_file.h"
#include "worker/worker.h"

static bool borrow_floats(const Message *message, LendingPool *pool, Image *floats, Error *error) {
    const PictureInfo *info = message->data;
    *floats = image_view(NULL, info->width, info->height, info->type, info->channels);
    floats->storage =
        lending_pool_borrow(pool, message->fds[0], (size_t)floats->row_bytes * (size_t)floats->height, error);
    if (!floats->storage) return false;
    floats->top_row = pages_data(floats->storage);
    // A buffer's fourth number is seldom an opacity.
    if (info->numbers) floats->channels = image_colors(floats);
    return true;
}

Preview *preview_of_message(const Message *message, LendingPool *pool, Error *error) {
    g_autoptr(Preview) preview = g_atomic_rc_box_new0(Preview);
    preview->info = *(PictureInfo *)message->data;
    if (pool ? !borrow_floats(message, pool, &preview->floats, error)
             : !message_picture(message, &preview->floats, error))
        return NULL;
    if (preview->info.png_bytes) {
        preview->png = pages_map(message->fds[1], preview->info.png_bytes, error);
        if (!preview->png) return NULL;
    }
    return g_steal_pointer(&preview);
}

Preview *preview_exposed(const Preview *preview, double stops) {
    Preview *next = g_atomic_rc_box_new(Preview);
    *next = *preview;
    g_bytes_ref(next->floats.storage);
    if (next->png) g_bytes_ref(next->png);
    description_ref(next->description);
    next->tuning = tuning_copy(&preview->tuning);
    next->tuning.exposure_stops = stops;
    next->serial++;
    return next;
}

Preview *preview_ref(Preview *preview) {
    return g_atomic_rc_box_acquire(preview);
}

static void preview_clear(void *data) {
    Preview *preview = data;
    image_clear(&preview->floats);
    g_bytes_unref(preview->png);
    tuning_clear(&preview->tuning);
    description_unref(preview->description);
}

void preview_unref(Preview *preview) {
    if (preview) g_atomic_rc_box_release_full(preview, preview_clear);
}

Tone preview_tone(const Preview *preview) {
    Tone tone = preview->info.tone;
    tone.exposure_stops += preview->tuning.exposure_stops;
    return tone;
}

GBytes *preview_png(const Preview *preview, Error *error) {
    if (preview->png && preview->tuning.exposure_stops == 0) return g_bytes_ref(preview->png);
    return picture_encode(format_find("png"), "the page's picture", &(Rows){.image = preview->floats},
                          (EncodeOptions){.tone = preview_tone(preview)}, NULL, error);
}

char *preview_pixel_text(const Preview *preview, int64_t x, int64_t y) {
    const Image *floats = &preview->floats;
    if (x < 0 || y < 0 || x >= floats->width || y >= floats->height) return NULL;
    const uint8_t *pixel = image_row(floats, (int)y) + (size_t)x * image_pixel_bytes(floats);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < (preview->info.numbers ? preview->info.numbers : floats->channels); i++) {
        char number[NUMBER_TEXT_BYTES];
        scalar_to_text(SCALAR_F32, pixel + (size_t)i * sizeof(float), number);
        g_string_append_printf(text, "%s%s", i ? " " : "", number);
    }
    return g_string_free(text, false);
}
