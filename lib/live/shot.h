// A picture of a live view, with what is needed to make it again. Counted references; read-only once shared.
#pragma once

#include "render/messages.h"

typedef struct {
    Image floats;
    PictureNews news;
    int64_t serial;      // from 1
    json_t *values;      // those that the viewer had changed
    json_t *description; // of the job without them
    bool is_exact;       // false if values changed on the way while buffers carried on
} Shot;

// Zeroed.
Shot *shot_new(void);
Shot *shot_ref(Shot *shot);

// Accepts NULL.
void shot_unref(Shot *shot);

// As the job would write it to a PNG file.
GBytes *shot_png(const Shot *shot, Error *error);

// The source's name without folder and extension, for g_free().
char *shot_name(const Job *flags);

// A shell command that renders the picture again, for g_free(). `words` are the user's, which `flags` came
// from.
char *shot_command(const Shot *shot, const char *program, const Job *flags, char *const *words);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shot, shot_unref)
