// Writes pictures to a destination.
#pragma once

#include "base/outfile.h"
#include "image/stats.h"
#include "sink/destination.h"

// One picture's file, filled band by band. Starts zeroed, and stays where it is.
typedef struct {
    Outfile file;
    EncodeOptions options; // may change between bands
    Encoder *encoder;
} PictureFile;

// `shape` gives the width, height and channels.
bool picture_file_open(PictureFile *picture, const Destination *destination, int frame, Image shape,
                       EncodeOptions options, int stdout_fd, Error *error);
bool picture_file_commit(PictureFile *picture, Faults *nans, Error *error);
void picture_file_clear(PictureFile *picture);

// All of those for a whole picture. `nans` may be NULL.
bool picture_write(const Destination *destination, int frame, const Image *image, EncodeOptions options,
                   int stdout_fd, Faults *nans, Error *error);

// Writes the file of --stddev.
bool deviation_write(const Job *job, const SampleStats *stats, int frame, int stdout_fd, Error *error);

// The frames of a sequence, a stream or a video. Open, finish and free it on the main thread.
typedef struct Film Film;

// `shape` gives the width, the height and the channels of destination_target().
Film *film_open(const Destination *destination, Image shape, double fps, int stdout_fd, Error *error);

// Several threads may call this at once. Frames reach a stream or video in the order of their turns, which
// count from 0 with no gap; a video takes them as destination_target() says.
bool film_write(Film *film, int turn, int frame, const Image *image, EncodeOptions options, Faults *nans,
                Error *error);

// Releases the threads that wait for a turn that will never come.
void film_abandon(Film *film);

bool film_finish(Film *film, Error *error);

// Accepts NULL.
void film_free(Film *film);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PictureFile, picture_file_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)
