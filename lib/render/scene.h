// A plan made real on a device: its memory, its kernels, and how far its simulation has come.
#pragma once

#include "job/pixel_layout.h"
#include "job/recipe.h"
#include "render/messages.h"
#include "render/pacer.h"
#include "render/store.h"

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
    bool is_torn;
} Remains;

typedef struct {
    const Plan *plan;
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
    bool is_torn;         // a sample was left half done
    bool output_is_clean; // all zeros
} Scene;

// Rows of pixels in a buffer on the device.
typedef struct {
    Memory *buffer;
    PixelLayout pixels;
    int width, height;
    bool flipped;
} Canvas;

// The first half of making a scene: reads the inputs, and settles the size. Takes from `remains`, which may
// be NULL, what it can use.
Scene *scene_new(const Plan *plan, Pacer pacer, const Request *request, Remains *remains, Error *error);

// The second half: makes the kernels and the memory. `start` is the first sample that will be asked for.
bool scene_prepare(Scene *scene, const Program *program, const char *source_text, Moment start,
                   Remains *remains, Error *error);

// Accepts NULL. With `remains`, the stores go there.
void scene_free(Scene *scene, Remains *remains);
void remains_clear(Remains *remains);

// For each resource, for g_free().
InputOrigin *scene_input_origins(const Scene *scene);

// Runs the passes and the entry kernel for one sample, after whatever must be simulated before it. Moments
// only go forward.
bool scene_render(Scene *scene, Moment moment, Error *error);

// Simulates all before this moment that can have an effect on it.
bool scene_seek(Scene *scene, Moment moment, Error *error);

// Runs the entry kernel alone, on the output as it is: for a further band of a sample, and for --check.
bool scene_run_entry(Scene *scene, Moment moment, Error *error);

bool scene_clear_output(Scene *scene, Error *error);
bool scene_clear_scratch(Scene *scene, Error *error);

// The output, or the present band of it.
bool scene_canvas(Scene *scene, Canvas *canvas, Error *error);

// Waits for the device, and fails if a kernel wrote past the end of a buffer.
bool scene_check_guards(Scene *scene, Error *error);

// The memory that samples carry along, as one block, for checkpoints. It is empty if they carry none.
GBytes *scene_save_state(Scene *scene, Error *error);
bool scene_restore_state(Scene *scene, Span state, Moment next, Error *error);

static inline Store *scene_store(const Scene *scene, const Resource *resource) {
    return scene->stores->pdata[resource->index];
}

static inline Contents *scene_output(const Scene *scene) {
    return &((Store *)scene->stores->pdata[0])->now;
}

// How many rows of the picture the present band has.
static inline int scene_band_rows(const Scene *scene) {
    return MIN(scene->band_rows, scene->height - scene->band_first_row);
}

// Where the present band starts, counted from the top of the picture.
static inline int scene_band_top_row(const Scene *scene) {
    return scene->plan->job->flip ? scene->height - scene->band_first_row - scene_band_rows(scene)
                                  : scene->band_first_row;
}
