// A shader's sound for the page. Another runcl renders it, so the pictures go on meanwhile.
#pragma once

#include "base/error.h"

// A WAV file. `words` come from rerun_sound_words(). It waits, and may be called on any thread that lasts.
GBytes *page_sound_render(char *const *words, Error *error);
