// A plan made real on a device: its memory, its kernels, and how far its simulation has come.
#pragma once

#include "engine/build.h"
#include "engine/pacer.h"
#include "engine/setup.h"
#include "engine/store.h"
#include "plan/pixel_layout.h"
#include "plan/recipe.h"

// The sample that comes next.
typedef struct {
    int frame, sample;
} Moment;

typedef struct {
    Kernel *kernel;
    Range range;
    Pace pace;
    const Memory **bound; // what each argument is set to, if it is memory
    size_t repeat;        // of a pass
    size_t ends_only;     // unless 0, only this much of each end of the range's last axis runs
    uint64_t count;
} Launch;

// What a job leaves for one that resumes it. Starts zeroed.
typedef struct {
    GPtrArray *stores;
    Moment next;
    bool sample_incomplete;
} Remains;

typedef struct {
    const Plan *plan;
    EngineSetup setup;
    Device *device;
    Pacer pacer;
    int width, height;               // of the picture
    Extent whole_size;               // that it would have, if the request had not made it smaller
    int render_width, render_height; // of the output, which --aa makes larger
    PixelLayout pixels;              // of the output's buffer
    GPtrArray *stores;               // of Store, one for each resource
    Launch *launches;                // one for each step

    int band_rows;       // how many rows of the picture the output holds: all, without --bands
    int band_first_row;  // the first of them, in the kernel's order
    int samples_a_frame; // in frames that are only simulated; 0 if that is not known in advance
    Moment next;
    bool sample_incomplete; // a sample was left half done
    bool output_is_clean;   // all zeros
} Renderer;

// Rows of pixels in a buffer on the device.
typedef struct {
    Memory *buffer;
    PixelLayout pixels;
    int width, height;
    bool flipped;
} Canvas;

// The first half of making a renderer: reads the inputs, and settles the size. Takes from `remains`, which
// may be NULL, what it can use.
Renderer *renderer_new(const Plan *plan, Pacer pacer, const EngineSetup *setup, Remains *remains,
                       Error *error);

// The second half: makes the kernels and the memory. `start` is the first sample that will be asked for.
bool renderer_prepare(Renderer *renderer, const Program *program, Build *build, Moment start,
                      Remains *remains, Error *error);

// Accepts NULL. With `remains`, the stores go there.
void renderer_free(Renderer *renderer, Remains *remains);
void remains_clear(Remains *remains);

// For each resource, for g_free().
InputOrigin *renderer_input_origins(const Renderer *renderer);

// Runs the passes and the entry kernel for one sample, after whatever must be simulated before it.
// SampleStats only go forward.
bool renderer_render(Renderer *renderer, Moment moment, Error *error);

// Simulates all before this moment that can have an effect on it.
bool renderer_seek(Renderer *renderer, Moment moment, Error *error);

// Runs the entry kernel alone, on the output as it is: for a further band of a sample, and for --check.
bool renderer_run_entry(Renderer *renderer, Moment moment, Error *error);

bool renderer_clear_output(Renderer *renderer, Error *error);
bool renderer_clear_scratch(Renderer *renderer, Error *error);

// The output, or the present band of it.
bool renderer_canvas(Renderer *renderer, Canvas *canvas, Error *error);

// Waits for the device, and fails if a kernel wrote past the end of a buffer.
bool renderer_check_guards(Renderer *renderer, Error *error);

// The memory that samples carry along, as one block, for checkpoints. It is empty if they carry none.
GBytes *renderer_save_state(Renderer *renderer, Error *error);
bool renderer_restore_state(Renderer *renderer, Span state, Moment next, Error *error);

static inline Store *renderer_store(const Renderer *renderer, const Resource *resource) {
    return renderer->stores->pdata[resource->index];
}

static inline Contents *renderer_output(const Renderer *renderer) {
    return &((Store *)renderer->stores->pdata[0])->now;
}

// How many rows of the picture the present band has.
static inline int renderer_band_rows(const Renderer *renderer) {
    return MIN(renderer->band_rows, renderer->height - renderer->band_first_row);
}

// Where the present band starts, counted from the top of the picture.
static inline int renderer_band_top_row(const Renderer *renderer) {
    return renderer->plan->options->flip
               ? renderer->height - renderer->band_first_row - renderer_band_rows(renderer)
               : renderer->band_first_row;
}
