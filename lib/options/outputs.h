// Where a job's results go, and how they are encoded.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The numbers of an option's choices follow their order in the option table.
enum { DEPTH_16 = 2, COMPRESSION_SMALL = 2 };

// In an output's path under --each, it stands for the input's name.
#define NAME_MARK "{name}"

// A buffer and a file, for --save and --expect.
typedef struct {
    char *name, *path;
    bool mean; // over the samples, in place of what the last one left
} BufferFile;

// Zero or NULL means "not given". The lists are never NULL.
typedef struct {
    char *path;            // of the picture; "-" is standard output
    GPtrArray *more_paths; // the further outputs of the same picture
    GPtrArray *saves;      // of BufferFile
    char *sound_path;      // a .wav output, which is none of the picture's
    char *format;
    int quality;
    bool quality_from_pragma;
    char *audio; // the file's path, or "no" for silence
    bool audio_from_pragma;
    bool audio_starts_with_film; // and not at time 0
    int depth, compression, tonemap;
    double exposure_stops;
    bool exposure_is_given;
    bool embed;

    char *stddev, *diff, *checkpoint;
    int shard, shard_count; // the count is 0 without --shard
} OutputOptions;

static inline int outputs_picture_count(const OutputOptions *outputs) {
    return outputs->path ? 1 + (int)outputs->more_paths->len : 0;
}

// A borrowed view of the options, whose path is that of one of the picture's outputs.
static inline OutputOptions outputs_for_picture(const OutputOptions *outputs, int index) {
    OutputOptions view = *outputs;
    if (index > 0) view.path = outputs->more_paths->pdata[index - 1];
    return view;
}

// The same for a buffer that is saved as a picture. It is data, and gets no tone curve.
static inline OutputOptions outputs_for_buffer(const OutputOptions *outputs, const BufferFile *save) {
    return (OutputOptions){.path = save->path,
                           .more_paths = outputs->more_paths,
                           .saves = outputs->saves,
                           .quality = outputs->quality,
                           .audio = "no",
                           .depth = outputs->depth,
                           .compression = outputs->compression};
}
