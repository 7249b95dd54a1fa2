// One run of the ffmpeg or ffprobe program, with a pipe to or from it.
#pragma once

#include "base/error.h"

// Zero is a run that has not started.
typedef struct {
    GPid pid;
    int pipe; // its standard input or output
    int log;  // a file in memory that takes its standard error, so that it never waits for us
    bool writes;
} Ffmpeg;

// `arguments` ends with NULL. Given an `output`, the pipe is ffmpeg's standard input, and ffmpeg dies with
// the calling thread. Given -1, the pipe is its standard output, and ffmpeg ends when nobody reads it.
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, int output, Status status, Error *error);

// The pipe is ffprobe's standard output. Failures are STATUS_USAGE.
bool ffprobe_start(Ffmpeg *ffprobe, const char *const *arguments, Error *error);

// Closes the pipe and waits. Its log counts as well as its status, which is 0 after a file that is cut short.
// A failure quotes what it said.
bool ffmpeg_wait(Ffmpeg *ffmpeg, Status status, Error *error);

// Ends it if it runs.
void ffmpeg_stop(Ffmpeg *ffmpeg);
