// One run of the ffmpeg or ffprobe program, with a pipe to or from it.
#pragma once

#include "base/error.h"
#include "base/json.h"

// Zero is a run that has not started.
typedef struct {
    GPid pid;
    int pipe; // a socket for its standard input, or a pipe for its standard output
    int log;  // a file in memory that takes its standard error, so that it never waits for us
    bool writes;
} Ffmpeg;

// `arguments` ends with NULL. Given an `output`, the pipe is ffmpeg's standard input, and ffmpeg dies with
// the calling thread. Given -1, the pipe is its standard output, and ffmpeg ends when nobody reads it.
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *const *arguments, int output, Status status, Error *error);

// The same for a line that is split at its spaces, and so may hold none of the user's text.
bool ffmpeg_start_line(Ffmpeg *ffmpeg, const char *line, int output, Status status, Error *error);

// Runs ffprobe, whose arguments ask for JSON about the file `path`. Failures are STATUS_USAGE, and end in
// `cure` if ffprobe found fault with the file.
json_t *ffprobe_ask(const char *const *arguments, const char *path, const char *cure, Error *error);

// These return false if ffmpeg has closed its end of the pipe.
bool ffmpeg_read(const Ffmpeg *ffmpeg, void *to, size_t size);
bool ffmpeg_write(const Ffmpeg *ffmpeg, const void *from, size_t size);

// Closes the pipe and waits. Its log counts as well as its status, which is 0 after a file that is cut short.
// A failure quotes what it said.
bool ffmpeg_wait(Ffmpeg *ffmpeg, Status status, Error *error);

// Ends it if it runs.
void ffmpeg_stop(Ffmpeg *ffmpeg);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ffmpeg, ffmpeg_stop)
