// A plan made real on a device: its memory, its kernels, and how far its simulation has come. Only the files
// of this folder see it.
#pragma once

#include "engine/pacer.h"
#include "engine/store.h"
#include "engine/types.h"

// What one of a kernel's arguments was last set to.
typedef struct {
    const Memory *memory;
    uint8_t *value; // a copy of the plan's, with the built-ins filled in
} ArgumentState;

// A step of the plan on the device.
typedef struct {
    Kernel *kernel;
    Range range;
    Pace pace;
    ArgumentState *arguments;
    Extent extent;    // that it runs over
    size_t starts[3]; // its first work-item
    size_t repeat;    // 0 if that is empty
    size_t ends_only; // unless 0, only this much of each end of the range's last axis runs
    uint64_t count;   // of launches so far
} Launch;

typedef struct {
    const Plan *plan;
    EngineSetup setup;
    Device *device;
    Pacer pacer;
    int width, height;               // of the picture
    Extent whole_size;               // that it would have, if the setup had not made it smaller
    int render_width, render_height; // of the output, which --aa makes larger
    PixelLayout pixels;              // of the output's buffer
    PixelLayout finished_pixels;     // of what the passes after the mean work on
    GPtrArray *stores;               // of Store, one for each resource
    Launch *launches;                // one for each step
    Kernel *begin_after;             // made on first use

    int band_rows;       // how many rows of the picture the output holds: all, without --bands
    int band_first_row;  // the first of them, in the kernel's order
    int samples_a_frame; // in frames that are only simulated; 0 if that is not known in advance
    Moment next;
    bool sample_incomplete; // a sample was left half done
    bool output_is_clean;   // all zeros
} Renderer;

static inline Store *renderer_store(const Renderer *renderer, const Resource *resource) {
    return renderer->stores->pdata[resource->index];
}

static inline Contents *renderer_output(const Renderer *renderer) {
    return &renderer_store(renderer, plan_output(renderer->plan))->now;
}

static inline Launch *renderer_launch(const Renderer *renderer, const Step *step) {
    return &renderer->launches[step - renderer->plan->steps];
}

// The rows of the picture that the output holds now.
static inline RowSpan renderer_band(const Renderer *renderer) {
    int count = MIN(renderer->band_rows, renderer->height - renderer->band_first_row);
    int first_if_flipped = renderer->height - renderer->band_first_row - count;
    return (RowSpan){renderer->plan->options->flip ? first_if_flipped : renderer->band_first_row, count};
}
