// What an engine is made of. Only the files of this folder see it.
#pragma once

#include "engine/accumulator.h"
#include "engine/buffer_mean.h"
#include "engine/build.h"
#include "engine/denoiser.h"
#include "engine/inspector.h"
#include "engine/retained.h"
#include "options/override.h"

// Each group of fields borrows from those above it.
struct Engine {
    Build build;
    Program *traced;      // the variant in which TRACE() prints, or NULL
    char *traced_prelude; // that it was built with

    OverriddenOptions *overridden; // NULL while the options hold as they are
    Plan *plan;

    RetainedBuffers retained;
    Renderer *renderer;
    bool is_prepared;

    Accumulator *accumulator; // NULL if the output can be used as it is
    Denoiser *denoiser;       // or NULL
    Canvas denoised;          // of all the samples so far, or without a buffer
    int guide_samples;        // that the denoiser has seen
    Inspector inspector;
    float traced_value[4]; // of the latest sample
    GPtrArray *followed;   // of FollowedBuffer
    int band_samples;      // since the band was begun
    Moment last;           // the latest sample of the band, rendered or resumed
    bool is_finished;      // the passes after the mean have seen all its samples

    bool has_coverage;
    Coverage coverage;
};

// Hands the denoiser what the latest sample has left in the guides, unless it has seen enough.
bool engine_add_guides(Engine *engine, Error *error);

bool engine_has_guides(const Engine *engine);
