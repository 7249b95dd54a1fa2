// The engine: one source with its options, on one device. It is opened once, and then takes values and
// inputs, renders the rows of any moment, and gives any buffer by name. It knows no socket and no output
// path, and it prints nothing. It belongs to one thread.
//
//     engine_build()                              once
//     engine_set_values(), engine_make_plan()     when values or inputs change
//     engine_load(), engine_prepare()             after that, or to go back in time
//     engine_begin_band(), engine_render() for each sample, engine_end_band()
//     engine_canvas(), engine_read_stats(), engine_view_buffer()
#pragma once

#include "engine/build.h"
#include "engine/input.h"
#include "engine/types.h"
#include "image/stats.h"
#include "options/override.h"
#include "plan/range.h"
#include "plan/recipe.h"

typedef struct Engine Engine;

// --- Opening ---

// The device, the source and the options outlive the engine. It takes over the study of that source, which
// needs no device and so can be made while one opens.
Engine *engine_new(Device *device, const Source *source, const PictureOptions *options, Study *study);
// Accepts NULL.
void engine_free(Engine *engine);

bool engine_build(Engine *engine, Error *error);

// The program, its diagnostics and what it has cost. engine_prepare() may add to the last two.
Build *engine_program(Engine *engine);

// --- Values and inputs ---

// Puts these in place of the options' own values and input files, and of any earlier overrides. The engine
// keeps a reference. Inputs that stay the same are not read again, and buffers keep their contents.
void engine_set_values(Engine *engine, GArray *overrides);

// The plan for the present values, which lasts until they change. Arguments may still lack a value.
const Plan *engine_make_plan(Engine *engine, Error *error);

// Whether a GivenPicture for this input may come as bytes on the device.
bool engine_takes_bytes(const Engine *engine, const Resource *input);

// Makes the next render start from empty buffers, whatever its moment.
void engine_restart(Engine *engine);

// Frees the buffers and forgets the inputs. After a failure other than a stop, they are not to be trusted.
void engine_release_memory(Engine *engine);

// --- Getting ready ---

// Reads the inputs and settles the size. The plan must be made, and complete.
bool engine_load(Engine *engine, const EngineSetup *setup, Error *error);

// Makes the kernels and the memory. `start` is the first moment that will be asked for: a simulation goes on
// from where it was if that is no earlier, and starts again otherwise.
bool engine_prepare(Engine *engine, Moment start, Error *error);

typedef struct {
    int width, height, channels;
    int sample_channels; // before any pass after the mean
    Extent whole_size;   // that the picture would have, if the setup had not made it smaller
    int band_count;      // 1, unless --bands divides the picture; known once the engine is prepared
} PictureShape;

// These tell of a loaded engine.
PictureShape engine_shape(const Engine *engine);
const Input *engine_input(const Engine *engine, const Resource *resource);
// For each resource, for g_free().
InputOrigin *engine_input_origins(const Engine *engine);

// --- Rendering ---

// Turns to a band, numbered from the top of the picture, and starts its mean from nothing.
bool engine_begin_band(Engine *engine, int band, RowSpan *rows, Error *error);

// Simulates all before this moment that can have an effect on it, and waits. engine_render() does so by
// itself.
bool engine_seek(Engine *engine, Moment moment, Error *error);

// The first frame that a simulation has not begun.
int engine_frames_simulated(const Engine *engine);

// Adds one sample to the band. Moments only go forward, but each band of a frame takes the same ones. The
// device may still be at work on return.
bool engine_render(Engine *engine, Moment moment, Error *error);

// Runs the passes that are on demand, and waits.
bool engine_run_on_demand(Engine *engine, Error *error);

// Waits for the device, and fails if a kernel wrote past the end of a buffer.
bool engine_wait(Engine *engine, Error *error);

// Runs the passes after the mean, and waits likewise. *dropped is the band's samples that were left out of
// the mean, as they were not finite.
bool engine_end_band(Engine *engine, Faults *dropped, Error *error);

// --- Results ---

// The present band on the device: the output itself or the mean so far, after --denoise and any passes marked
// `after`. engine/readback.h brings it to the host.
bool engine_canvas(Engine *engine, Canvas *canvas, Error *error);

// What the first sample has shown, if the setup asks for that.
Coverage engine_coverage(const Engine *engine);

// For a job that takes samples. `into` has the band's size. The noise is -1 if it cannot be told.
bool engine_read_stats(Engine *engine, const SampleStats *into, Error *error);
bool engine_measure_noise(Engine *engine, double *noise, Error *error);

// Call this before a frame's first sample, for each buffer that will be viewed. Where need be, the engine
// then keeps its mean or its last sample, until the next engine_load().
bool engine_follow_buffer(Engine *engine, const Resource *resource, bool mean, Error *error);

// The form of a buffer, an input or the output, with no memory. It is the same for every frame.
bool engine_buffer_form(const Engine *engine, const Resource *resource, bool mean, BufferView *view,
                        Error *error);

// The same, with what the last sample has left there, or the mean of the frame's samples. The memory lasts
// until the next render.
bool engine_view_buffer(Engine *engine, const Resource *resource, bool mean, BufferView *view, Error *error);

// The view as pixels. Fails unless it has a width, a height and one to four numbers at each place.
bool engine_buffer_as_picture(Engine *engine, const Resource *resource, bool mean, Canvas *canvas,
                              Error *error);

// Which guide of --denoise this is by its name, or GUIDE_COUNT; and whether its size and type suit.
Guide engine_guide_of(const Resource *resource);
bool engine_can_guide(const Engine *engine, const Resource *resource);

// What the latest sample has at the pixel that the setup traces.
void engine_traced_value(const Engine *engine, float value[4]);

// The best of the band's samples in the setup's hunt.
bool engine_find(Engine *engine, Finding *finding, Error *error);

// --- Checkpoints ---

// Whether a stop has left the buffers half-way through a sample that later ones build on.
bool engine_state_is_incomplete(const Engine *engine);

// The memory that samples carry along, as one block. It is empty if they carry none.
GBytes *engine_save_state(Engine *engine, Error *error);

// After engine_begin_band(): goes on from these samples. `next` follows the last of them, and the state is
// what that one left; it may be empty, and is then simulated again.
bool engine_resume(Engine *engine, const SampleStats *stats, int samples, Span state, Moment next,
                   Error *error);

// --- Inspection, of a prepared engine ---

typedef struct {
    Range range;
    size_t repeat; // of a pass
    uint64_t launches;
    double estimated_seconds; // of all those, by the last that was timed
} StepInfo;

StepInfo engine_step_info(const Engine *engine, const Step *step);

// The device's time in the step so far, while the device profiles.
bool engine_step_seconds(Engine *engine, const Step *step, double *seconds, Error *error);

// Runs a pass at most `repeat` times, and only about `end_items` work-items at each end of its range.
void engine_shorten_pass(Engine *engine, const Step *step, size_t repeat, size_t end_items);

// Runs the entry kernel again to find the pixels that it leaves unwritten or makes NaN. The picture is one
// band.
bool engine_find_unwritten(Engine *engine, Moment moment, Faults *unwritten, Faults *nans, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, engine_free)
