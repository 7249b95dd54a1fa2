// What an output's name means: its format, and whether it is one file, numbered files or a stream of frames.
#pragma once

#include "codec/codec.h"
#include "codec/video.h"
#include "engine/readback.h"
#include "options/outputs.h"

typedef struct {
    const char *path;         // as the user wrote it: see destination_path()
    const Format *format;     // NULL for a video
    const VideoFormat *video; // NULL for still pictures
    bool is_numbered;         // the file's name holds %d
    bool is_stream;           // a pipe or device, which takes one picture after another
} Destination;

// The main output, whose path must not be NULL.
bool destination_of_output(const OutputOptions *outputs, Destination *destination, Error *error);

// A further picture, such as that of --stddev or --diff, whose extension alone gives its format.
bool destination_of_picture(const char *path, Destination *destination, Error *error);

// Only the path and whether it is numbered, for a name whose format does not matter.
Destination destination_of_name(const char *path);

// The path with the frame's number put in, and with % for each %% of the file's name, for g_free().
char *destination_path(const Destination *destination, int frame);

// The frame whose numbered file would have this name, folders aside; -1 if there is none.
int destination_frame_named(const Destination *destination, const char *name);

bool destination_keeps_alpha(const Destination *destination);

bool destination_takes_frames(const Destination *destination);

// What the job's pixels, of this many channels, must be turned into.
Target destination_target(const Destination *destination, const OutputOptions *outputs, int channels);

// The form in which a device can hand over such a file's pictures, if they are large enough.
RowForm destination_form(const Destination *destination, const OutputOptions *outputs);

// destination_target(), in that form if the device makes it for a picture of this size.
Target destination_target_on(const Device *device, const Destination *destination,
                             const OutputOptions *outputs, int width, int height, int channels);

EncodeOptions encode_options(const OutputOptions *outputs);
Tone outputs_tone(const OutputOptions *outputs);
