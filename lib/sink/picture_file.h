// Writes one picture to a destination.
#pragma once

#include "base/outfile.h"
#include "image/stats.h"
#include "sink/destination.h"

// One picture's file, filled band by band. Starts zeroed, and stays where it is.
typedef struct {
    Outfile file;
    EncodeOptions options; // may change between bands
    Encoder *encoder;
    bool is_alone; // and not one of many that follow each other quickly
} PictureFile;

bool picture_file_open(PictureFile *picture, const Destination *destination, int frame, int stdout_fd,
                       Error *error);
// Starts the encoder. `shape` gives the width, height and channels.
bool picture_file_start(PictureFile *picture, const Format *format, Image shape, EncodeOptions options,
                        Error *error);
bool picture_file_commit(PictureFile *picture, Faults *nans, Error *error);
void picture_file_clear(PictureFile *picture);

// All of those for a whole picture. `nans` may be NULL.
bool picture_write(const Destination *destination, int frame, const Image *image, EncodeOptions options,
                   int stdout_fd, Faults *nans, Error *error);
bool picture_write_rows(const Destination *destination, int frame, const Rows *rows, EncodeOptions options,
                        int stdout_fd, Faults *nans, Error *error);

// The file's bytes in memory. The name is for a message.
GBytes *picture_encode(const Format *format, const char *name, const Rows *rows, EncodeOptions options,
                       Faults *nans, Error *error);

// Keeps a stream open between pictures that each open it anew: a named pipe's reader would take the first
// close for the end. Does nothing for a file, or for a single frame.
bool hold_stream_open(Outfile *held, const Destination *destination, int frames, int stdout_fd, Error *error);

// Writes the file of --stddev.
bool deviation_write(const OutputOptions *outputs, const SampleStats *stats, int frame, int stdout_fd,
                     Error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PictureFile, picture_file_clear)
