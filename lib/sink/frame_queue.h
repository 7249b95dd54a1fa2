// A ring of frames on their way out: while the device renders one, threads transfer, encode and write those
// before it. A full ring makes the renderer wait, so memory is flat however long the film.
#pragma once

#include "sink/film.h"
#include "sink/frame_list.h"

typedef struct FrameQueue FrameQueue;

// The film outlives it.
FrameQueue *frame_queue_new(Device *device, EncodeOptions options, Target target, Film *film);

// The canvas is free again on return. Takes the recipe, and lists the frame in the frame_list once it is
// written; either may be NULL. Fails if an earlier frame did.
bool frame_queue_add(FrameQueue *queue, const Canvas *canvas, int frame, char *recipe,
                     const FrameList *frame_list, Error *error);

// Waits for all frames.
bool frame_queue_finish(FrameQueue *queue, Faults *nans, Error *error);

// Accepts NULL.
void frame_queue_free(FrameQueue *queue);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FrameQueue, frame_queue_free)
