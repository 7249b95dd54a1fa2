// One run of the ffmpeg program, with a pipe to or from it.
#pragma once

#include "base/error.h"

// Zero is a run that has not started.
typedef struct {
    GPid pid;
    int pipe; // its standard input or output
    int log;  // a file in memory that takes its standard error, so that it never waits for us
} Ffmpeg;

// `arguments` ends with NULL. Given an `output`, the pipe is ffmpeg's standard input, and ffmpeg dies with
// the calling thread. Given -1, the pipe is its standard output, and ffmpeg ends when nobody reads it.
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, int output, Status status, Error *error);

// Closes the pipe and waits. A failure quotes what ffmpeg said.
bool ffmpeg_wait(Ffmpeg *ffmpeg, Status status, Error *error);

// Ends it if it runs.
void ffmpeg_stop(Ffmpeg *ffmpeg);
