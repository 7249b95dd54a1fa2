// What the user asked for, from flags and pragmas: plain data, never edited once it is made.
#pragma once

#include "base/error.h"
#include "base/scalar.h"
#include "job/product.h"

#include <jansson.h>
#include <stdint.h>

#define JOB_MAX_PASSES 256
#define JOB_MAX_COUNT 2000000000 // of pixels, elements, frames or samples: kernels count with an int
#define JOB_MAX_SIDE 1000000
#define JOB_MIN_FPS 1e-3
#define JOB_MAX_FPS 1e6

// An axis that was not given is 0.
typedef struct {
    size_t axes[3];
} Extent;

// Of two values for one name, the higher rank wins, and then the later.
typedef enum { RANK_NONE, RANK_DEFAULT, RANK_PRAGMA_PRESET, RANK_PRAGMA, RANK_PRESET, RANK_FLAG } Rank;

// All that --set, --preset, --param and --input say about one argument.
typedef struct {
    char *name;
    char *text;   // the value as typed, or NULL if it came as JSON
    json_t *json; // the value from a preset, unless that was a string
    char *origin; // "file:line" or the flag, for messages
    char *beside; // the file that a path in the value is relative to, or NULL
    Rank rank;
    bool from_pragma;
    char *expected_hash; // of the file, if a recipe named it

    char *default_text;
    char *help;
    bool has_range;
    double low, high;

    bool linear;
    int layout; // a Layout, or 0
    Extent raw_size;
    bool has_raw_type;
    Scalar raw_type;
} Setting;

typedef struct {
    char *name, *origin;
    int index; // in Job.buffers
    Product size[3];
    int axes; // of the size; 0: one element a pixel
    bool scratch;
} BufferSpec;

typedef struct {
    char *name, *origin;
    char *text; // as it was declared
    char *over; // NULL: the pixels
    Product repeat;
    bool once, each_sample, from_pragma;
} PassSpec;

// The numbers of the choices follow their order in the option table; 0 is "not given".
typedef enum { LAYOUT_GRAY = 1, LAYOUT_RGB, LAYOUT_RGBA, LAYOUT_BGRA, LAYOUT_BGR } Layout;
enum { DEPTH_16 = 2, COMPRESSION_SMALL = 2 };

// The side that the command line has changed alone, in a picture whose size its file gives.
typedef enum { LONE_SIDE_NONE, LONE_SIDE_WIDTH, LONE_SIDE_HEIGHT } LoneSide;

// Zero or NULL means "not given", except where a comment says otherwise.
typedef struct {
    char *source; // the .cl file, or the PNG of --replay; "-" is standard input
    char *output;

    bool help, version, list, describe, merge;
    bool quiet, json, profile, no_cache, strict;
    int platform; // -1 if not given
    char *device;
    double timeout_seconds;
    double keep_warm_seconds; // -1 if not given

    GPtrArray *defines, *include_folders, *compiler_options; // of strings
    bool fast_math;

    int width, height;
    // With --size Wx or xH the missing side follows the proportions of the size before, where a 0 is a side
    // that was not given.
    bool keeps_proportions;
    int width_before, height_before;
    LoneSide lone_side;
    Extent local;
    char *kernel, *out;
    int layout, range_dimensions;
    bool alpha, flip, bands;
    GPtrArray *settings, *buffers, *passes; // of Setting, BufferSpec and PassSpec
    GHashTable *settings_by_name, *buffers_by_name;
    GHashTable *counted_names; // that any count=, size= or repeat= mentions, even one that was overridden
    GPtrArray *presets;        // the paths that were read

    char *format;
    int depth, compression, tonemap;
    double exposure_stops;

    double start_time, fps;     // fps is always set
    int first_frame, end_frame; // always set; the end is not rendered
    double duration_seconds;
    bool frames_are_given, frames_from_pragma, fps_is_given;
    uint32_t seed;
    int samples;
    int aa; // always set
    double noise, budget_seconds, shutter;
    char *stddev, *checkpoint;
    int shard, shard_count; // the count is 0 without --shard

    bool watch, show, serve, check, embed, probe;
    int port, probe_x, probe_y;
    char *expect, *diff, *replay;
    double tolerance_levels; // always set
    GPtrArray *sweeps;       // of "NAME=A:B:N", unparsed
    GPtrArray *parts;        // of paths, for --merge

    GPtrArray *warnings; // of messages about the picture

    json_t *history; // [option, value] for each option that describes the picture, values aside
} Job;

// Where an option came from.
typedef struct {
    const char *file; // NULL for the command line
    int line;         // 0 for a recipe
} Origin;

Job *job_new(void);

// Accepts NULL.
void job_free(Job *job);

// Applies a command line, without the program's name, over whatever the job holds, and checks the whole.
// With `read_presets` false no file is opened: a preset may be a pipe, which only the worker should read.
bool job_apply_words(Job *job, char *const *words, bool read_presets, Error *error);

// Applies the text that follows "#pragma runcl".
bool job_apply_pragma(Job *job, const char *text, Origin origin, Error *error);

// NULL if nothing was said about this name.
Setting *job_setting(const Job *job, const char *name);

// Whether each pixel is a mean of samples, or is asked to be treated as one.
bool job_takes_samples(const Job *job);

// Whether the count of samples is known only once they are taken.
static inline bool job_samples_are_open_ended(const Job *job) {
    return job->noise > 0 || job->budget_seconds > 0;
}

// The major version that -cl-std asks for, or 0.
int job_opencl_c_version(const Job *job);

static inline int job_frame_count(const Job *job) {
    return job->end_frame - job->first_frame;
}

static inline size_t extent_count(Extent extent) {
    return extent.axes[0] * MAX(extent.axes[1], 1) * MAX(extent.axes[2], 1);
}

static inline bool extent_equal(Extent a, Extent b) {
    return a.axes[0] == b.axes[0] && MAX(a.axes[1], 1) == MAX(b.axes[1], 1) &&
           MAX(a.axes[2], 1) == MAX(b.axes[2], 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)
