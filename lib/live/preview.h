// A picture of a live view, with what is needed to make it again. Counted references; read-only once shared.
#pragma once

#include "options/job.h"
#include "protocol/description.h"
#include "protocol/messages.h"

typedef struct {
    Image floats;
    GBytes *png; // NULL unless the device has made it
    PictureInfo info;
    int64_t serial;           // from 1
    json_t *values;           // those that the viewer had changed
    Description *description; // of the job without them
    bool is_exact;            // false if values changed on the way while buffers carried on
} Preview;

// Zeroed.
Preview *preview_new(void);
Preview *preview_ref(Preview *preview);

// Accepts NULL.
void preview_unref(Preview *preview);

// As the job would write it to a PNG file.
GBytes *preview_png(const Preview *preview, Error *error);

// The source's name without folder and extension, for g_free().
char *preview_name(const Job *flags);

// A shell command that renders the picture again, for g_free(). `words` are the user's, which `flags` came
// from.
char *preview_command(const Preview *preview, const char *program, const Job *flags, char *const *words);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preview, preview_unref)
