// A ring of frames on their way out: while the device renders one, threads transfer, encode and write those
// before it. A full ring makes the renderer wait, so memory is flat however long the film.
#pragma once

#include "render/journal.h"
#include "render/output.h"

typedef struct Pipeline Pipeline;

// The film outlives it.
Pipeline *pipeline_new(Device *device, const Job *job, Target target, Film *film);

// The canvas is free again on return. Takes the recipe, and lists the frame in the journal once it is
// written; either may be NULL. Fails if an earlier frame did.
bool pipeline_add(Pipeline *pipeline, const Canvas *canvas, int frame, char *recipe, const Journal *journal,
                  Error *error);

// Waits for all frames.
bool pipeline_finish(Pipeline *pipeline, Faults *nans, Error *error);

// Accepts NULL.
void pipeline_free(Pipeline *pipeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pipeline, pipeline_free)
