// Writes the frames of a sequence, a stream or a video.
#pragma once

#include "options/picture.h"
#include "sink/destination.h"

// Open, finish and free it on the main thread.
typedef struct Film Film;

// `shape` gives the width, the height and the channels of destination_target(), and `form` how the frames
// will come.
Film *film_open(const Destination *destination, Image shape, RowForm form, const PictureOptions *picture,
                const OutputOptions *outputs, int stdout_fd, Error *error);

// Several threads may call this at once. Frames reach a stream or video in the order of their turns, which
// count from 0 with no gap; a video takes them as destination_target() says.
bool film_write(Film *film, int turn, int frame, const Rows *rows, EncodeOptions options, Faults *nans,
                Error *error);

// Releases the threads that wait for a turn that will never come.
void film_abandon(Film *film);

bool film_finish(Film *film, Error *error);

// Accepts NULL.
void film_free(Film *film);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)
