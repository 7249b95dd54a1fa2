// A file with no name, for data that is too large for memory and that ffmpeg reads later. It is gone once it
// is closed, however the process ends.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

// Zero is a closed one.
typedef struct {
    FILE *stream; // unbuffered
    char *url;    // by which ffmpeg opens it; it has no spaces
} Spool;

const char *spool_folder(void);

// Sets errno if it fails.
bool spool_open(Spool *spool);

void spool_close(Spool *spool);

// The name by which ffmpeg opens any of this process's open files, for g_free().
char *url_of_descriptor(int fd);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spool, spool_close)
