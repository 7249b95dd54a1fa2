// The plain data that goes into an engine and comes out of it.
#pragma once

#include "cl/memory.h"
#include "image/image.h"
#include "options/command.h"
#include "plan/pixel_layout.h"

#include <stdatomic.h>

// One sample of one frame.
typedef struct {
    int frame, sample;
} Moment;

static inline bool moment_is_before(Moment a, Moment b) {
    return a.frame != b.frame ? a.frame < b.frame : a.sample < b.sample;
}

// Rows of the picture, counted from its top.
typedef struct {
    int first, count;
} RowSpan;

// Rows of pixels in a buffer on the device.
typedef struct {
    Memory *buffer;
    PixelLayout pixels;
    int width, height;
    bool flipped;
} Canvas;

#define VIEW_MAX_RANK 4

// Elements in a buffer on the device, packed, with the last index running fastest.
typedef struct {
    Memory *buffer;     // it may be longer than the elements
    Type number;        // what an element is, unless `record` is set
    const Type *record; // a struct or an array that the kernels point to, or NULL
    int rank;
    size_t
        shape[VIEW_MAX_RANK]; // depth, height and width as far as it has them, then the elements of one place
    size_t bytes;
} BufferView;

static inline const Type *view_element(const BufferView *view) {
    return view->record ? view->record : &view->number;
}

// How the caller follows and stops a render. Any of the fields may be NULL.
typedef struct {
    const atomic_bool *stop; // once it is set, launches fail with STATUS_INTERRUPTED
    void (*on_progress)(void *context, double launch_part); // between slices and batches of launches
    void *context;
} Observer;

// What the entry kernel does to the output.
typedef struct {
    bool has_gap; // it never writes the pixel that follows
    int x, y;
    bool hides_passes; // it writes over all that passes have put there
} Coverage;

typedef enum { COVERAGE_NONE, COVERAGE_QUICK, COVERAGE_ALL } CoverageSearch;

// An input's picture that the caller has decoded already.
typedef struct {
    const char *name; // of the input
    Image image;
    Hash hash;    // of its file, if inputs are hashed
    Memory *sent; // the image's bytes on the device, if engine_takes_bytes() said so; else NULL
} GivenPicture;

// The buffers that guide --denoise.
typedef enum { GUIDE_ALBEDO, GUIDE_NORMAL, GUIDE_COUNT } Guide;

typedef struct {
    int x, y;
    bool is_part;    // only one of the pixels that --aa makes of it counts
    int right, down; // which that is, in the kernel's order of rows
} TracedPixel;

// The sample that a hunt has found.
typedef struct {
    float score; // its brightness, or 1 for a NaN; minus infinity if there is none
    int sample;
    TracedPixel pixel;
} Finding;

// What an engine must know beyond the picture's options. Zero is an ordinary render.
typedef struct {
    Observer observer;
    int max_width, max_height; // unless 0; both together keep the proportions
    int max_samples;           // unless 0
    const Extent *groups; // one for each step, in place of its own work-group unless that is zero; or NULL

    const GivenPicture *given; // until the first sample is done; or NULL
    GPtrArray *side_files;     // gets the paths of the files that inputs name, for g_free(); or NULL
    CoverageSearch coverage;   // in the engine's first sample
    bool is_checked;    // it runs under Oclgrind, from which padding and large inputs would hide faults
    bool views_buffers; // besides the picture
    bool hashes_inputs; // for recipes and checkpoints
    bool wants_16_bits; // an output image of integers gets them, unless an input picture says otherwise
    bool traces;        // TRACE() prints for the pixel that follows
    TracedPixel traced;
    Hunt hunt;
} EngineSetup;
