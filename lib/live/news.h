// All that the page and the window show, as it stood at one moment. Counted references; read-only.
#pragma once

#include "live/preview.h"

typedef struct {
    json_t *state;    // an object, whose fields docs/live.md lists
    Preview *preview; // or NULL

    // At most one of these is not NULL.
    char *sound_file;
    GStrv sound_words; // see rerun_sound_words()
} News;

// Zeroed.
News *news_new(void);

// Both accept NULL.
News *news_ref(News *news);
void news_unref(News *news);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(News, news_unref)
