// The sound of a video that is written, or of an input. It is decoded before the first frame, so that a file
// which cannot be used costs no render.
#pragma once

#include "base/error.h"
#include "codec/spool.h"

// Sound can be made this many times faster or slower.
#define SOUND_MAX_SPEED 16

// A part of a file's first sound track. Silence stands in for whatever lies outside the file.
typedef struct {
    char *path; // NULL for no sound
    int channels;
    double start_seconds;
    bool start_is_timestamp; // as in the file, and not counted from its beginning
    double speed;            // the pitch stays
    double seconds;          // how long it is to play
} Sound;

void sound_clear(Sound *sound);

// Gives 0 for a file without sound. Failures are STATUS_USAGE and name the file.
bool sound_count_channels(const char *path, int *channels, Error *error);

// Opens `samples` and fills it. Failures are STATUS_USAGE, or STATUS_OUTPUT if there is no room.
bool sound_decode(const Sound *sound, Spool *samples, Error *error);

// Whether the path's extension is that of a sound.
bool sound_can_read(const char *path);

// The whole of the first sound track, as 16-bit little-endian samples of one channel. Failures are
// STATUS_USAGE and name the file.
GBytes *sound_read_mono(const char *path, int rate, Error *error);

// The options with which ffmpeg takes those samples as its last input, for g_free().
char *sound_input_options(const Sound *sound, const Spool *samples);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sound, sound_clear)
