// What to draw: the source, the size, the values of arguments, the passes, the frames and the samples.
#pragma once

#include "base/extent.h"
#include "base/json.h"
#include "base/scalar.h"
#include "options/limits.h"
#include "options/product.h"

#include <stdint.h>

// Of two values for one name, the higher rank wins, and then the later.
typedef enum { RANK_NONE, RANK_DEFAULT, RANK_PRAGMA_PRESET, RANK_PRAGMA, RANK_PRESET, RANK_FLAG } Rank;

// How a texture is read. 0 is "not given".
#define FILTER_NAMES "nearest|linear|mipmap"
typedef enum { FILTER_NEAREST = 1, FILTER_LINEAR, FILTER_MIPMAP } TextureFilter;
#define WRAP_NAMES "clamp|repeat"
typedef enum { WRAP_CLAMP = 1, WRAP_REPEAT } TextureWrap;
#define VFLIP_NAMES "yes|no"
typedef enum { VFLIP_YES = 1, VFLIP_NO } TextureFlip;
#define SHAPE_NAMES "flat|cube|volume"
typedef enum { SHAPE_FLAT = 1, SHAPE_CUBE, SHAPE_VOLUME } TextureShape;

typedef struct {
    int filter, wrap, vflip, shape; // of the four enums above
    bool allows_stand_in;           // for a file that is missing
} TextureWords;

// A shader's argument for where the mouse's button went down: x and y like those of `mouse`, and then 1 in
// that frame and -1 in later ones.
#define CLICK_NAME "runcl_click"

// What a drag on a live view's picture does to a parameter.
typedef enum { STEERING_NONE, STEERING_ORBIT, STEERING_PAN } Steering;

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
    bool is_keyed;       // the text is a list of keys: see options/keys.h
    bool is_of_pass;     // a pass has bound it, under the name LABEL.ARGUMENT
    bool is_wired;       // it is a shader's channel, which has decided the code and is no kernel's argument

    char *default_text;
    char *help;
    bool has_range;
    double low, high;
    Steering steering;
    char *steering_partner; // the parameter that it orbits, or the zoom of its pan; or NULL

    bool linear;
    int layout; // a Layout, or 0
    Extent raw_size;
    bool has_raw_type;
    Scalar raw_type;
    TextureWords texture;
} Setting;

typedef struct {
    char *name, *origin;
    int index; // in PictureOptions.buffers
    Product size[3];
    int axes; // of the size; 0: one element a pixel
    bool scratch;
    bool is_redrawn; // each frame fills all of it before any is read, so it is no state
    char *fill;      // its first contents: a value, or "random"; NULL for zeros
} BufferSpec;

// The parts of a shader. Its main file is the image tab.
#define TAB_NAMES "A|B|C|D|cube|sound|common"
typedef enum { TAB_IMAGE, TAB_A, TAB_B, TAB_C, TAB_D, TAB_CUBE, TAB_SOUND, TAB_COMMON, TAB_COUNT } TabKind;

typedef struct {
    TabKind kind;
    char *file; // as it was written
    char *origin;
    bool from_flag;
} TabSpec;

// The value of over= or --over: counts, or the name of a buffer or an input.
typedef struct {
    char *text; // NULL: the pixels
    Product counts[3];
    Product starts[3]; // the A of A:B, or empty
    int axes;
} RangeSpec;

typedef struct {
    char *name, *origin;
    char *text;           // as it was declared
    char *label;          // that of as=, or else made from the kernel's name; no two passes share one
    GPtrArray *arguments; // the names of those that it binds, whose values are settings
    RangeSpec over;
    Extent local;
    Product repeat;
    bool has_own_label, once, each_sample, after, from_pragma;
    bool is_on_demand; // it belongs to no frame: see engine_run_on_demand()
} PassSpec;

// How the channels of a pixel lie in memory. 0 is "not given".
#define LAYOUT_NAMES "gray|rgb|rgba|bgra|bgr"
typedef enum { LAYOUT_GRAY = 1, LAYOUT_RGB, LAYOUT_RGBA, LAYOUT_BGRA, LAYOUT_BGR } Layout;

typedef enum { LANES_NOT_GIVEN, LANES_YES, LANES_NO } LanesChoice;

// The side that the command line has changed alone, in a picture whose size its file gives.
typedef enum { LONE_SIDE_NONE, LONE_SIDE_WIDTH, LONE_SIDE_HEIGHT } LoneSide;

// Zero or NULL means "not given", except where a comment says otherwise.
typedef struct {
    char *source; // the .cl file, or the PNG of --replay; "-" is standard input
    GPtrArray *defines, *include_folders, *compiler_options; // of strings
    bool fast_math;
    LanesChoice lanes;
    bool is_shader;                        // the source is GLSL, or an export
    int sound_first_sample, sound_samples; // that the outputs need of its sound tab
    bool is_export;
    bool has_idle_tab;              // a sound tab that no output needs, whose uniforms are then unknown
    GPtrArray *tabs;                // of TabSpec, in the order in which they were declared
    char *shader_id, *media_folder; // for a Shadertoy export

    int width, height;
    // With --size Wx or xH the missing side follows the proportions of the size before, where a 0 is a side
    // that was not given.
    bool keeps_proportions;
    int width_before, height_before;
    LoneSide lone_side;

    Extent local;
    char *kernel, *out;
    bool has_out_type;
    Scalar out_type;
    double out_white;
    RangeSpec over;
    char *over_origin;
    int layout, range_dimensions;
    bool alpha, flip, bands;
    bool picture_is_optional; // the job ends in buffers, so the entry kernel need not have an output

    GPtrArray *settings, *buffers, *passes; // of Setting, BufferSpec and PassSpec
    GHashTable *settings_by_name, *buffers_by_name;
    GHashTable *mentioned_names; // by any count or value, even one that was overridden
    GPtrArray *presets;          // the paths that were read

    double start_time, fps;     // fps is always set
    int first_frame, end_frame; // always set; the end is not rendered
    int timeline_end;           // the end before it was cut to the one frame that an output can hold
    double duration_seconds;
    bool frames_are_given, frames_from_pragma, fps_is_given;

    uint32_t seed;
    int samples;
    int aa; // always set
    int lone_sample;
    bool denoise;
    bool takes_lone_sample; // in place of all others
    bool needs_stats;       // an output wants the samples' mean and variance, even of a single one
    double noise, budget_seconds, shutter, clamp;

    GPtrArray *warnings; // of messages about the picture
    json_t *history;     // [option, value] for each option that a recipe stores, in order
} PictureOptions;

// The words that were given, as they are typed, for g_strfreev().
GStrv texture_words_as_typed(const TextureWords *words);

// The defaults.
PictureOptions picture_options_new(void);
void picture_options_clear(PictureOptions *options);

// NULL if nothing was said about this name.
Setting *picture_setting(const PictureOptions *options, const char *name);

void picture_remove_setting(PictureOptions *options, Setting *setting);

bool picture_has_pass_after(const PictureOptions *options);

// The major version that -cl-std asks for, or 0.
int picture_opencl_c_version(const PictureOptions *options);

// Whether the count of samples is known only once they are taken.
static inline bool picture_samples_are_open_ended(const PictureOptions *options) {
    return options->noise > 0 || options->budget_seconds > 0;
}

// Whether each pixel is a mean of samples, or is asked to be treated as one.
static inline bool picture_takes_samples(const PictureOptions *options) {
    return options->samples || picture_samples_are_open_ended(options) || options->needs_stats ||
           options->takes_lone_sample;
}

// The count at which sampling ends, if --noise and --budget do not end it earlier.
static inline int picture_max_samples(const PictureOptions *options) {
    if (options->samples) return options->samples;
    return picture_samples_are_open_ended(options) ? JOB_MAX_COUNT : 1;
}

// Whether --denoise has samples to work on.
static inline bool picture_is_denoised(const PictureOptions *options) {
    return options->denoise && picture_max_samples(options) > 1 && !options->takes_lone_sample;
}

// Whether the picture is other than the mean of its samples, and so can be made only where all of them are.
static inline bool picture_is_processed(const PictureOptions *options) {
    return picture_is_denoised(options) || picture_has_pass_after(options);
}

static inline int picture_frame_count(const PictureOptions *options) {
    return options->end_frame - options->first_frame;
}

// For the parsers, which replace one declaration by another.
void range_spec_clear(RangeSpec *range);
void buffer_spec_free(void *data);
void pass_spec_free(void *data);
void tab_spec_free(void *data);
