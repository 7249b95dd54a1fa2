// A picture of a live view, with what is needed to make it again. Counted references; read-only once shared.
#pragma once

#include "base/channel.h"
#include "base/lending.h"
#include "live/tuning.h"
#include "protocol/messages.h"

typedef struct {
    Image floats;
    GBytes *png; // with the job's own exposure; NULL unless the device has made it
    PictureInfo info;
    int64_t serial; // from 1
    Tuning tuning;
    Description *description; // of the job without that
    bool is_exact;            // false if values changed on the way while buffers carried on
} Preview;

// Of a MESSAGE_PICTURE, with the first three fields filled. `pool` is NULL unless the request was live.
Preview *preview_of_message(const Message *message, LendingPool *pool, Error *error);

// The same pixels as the next picture, with another exposure.
Preview *preview_exposed(const Preview *preview, double stops);

Preview *preview_ref(Preview *preview);

// Accepts NULL.
void preview_unref(Preview *preview);

// With the viewer's exposure.
Tone preview_tone(const Preview *preview);

// As the job would write it to a PNG file.
GBytes *preview_png(const Preview *preview, Error *error);

// A pixel's floats with spaces between them, for g_free(). NULL if there is no such pixel.
char *preview_pixel_text(const Preview *preview, int64_t x, int64_t y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preview, preview_unref)
