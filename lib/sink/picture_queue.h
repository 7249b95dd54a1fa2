// Single pictures on their way to their files, for --each: threads transfer, encode and write them while the
// next ones render. Unlike a film's frames they differ in size, and one that fails does not end the others.
#pragma once

#include "sink/sink.h"

typedef struct PictureQueue PictureQueue;

// What became of one picture.
typedef struct {
    guint number; // that the queue had when it took the picture
    Error error;
    Faults nans;
    int width;
} Receipt;

PictureQueue *picture_queue_new(Device *device);

// Marks the pictures that follow.
void picture_queue_set_number(PictureQueue *queue, guint number);

// Waits for all pictures. No more may be added.
void picture_queue_finish(PictureQueue *queue);

// The next that is there, for g_free(); or NULL.
Receipt *picture_queue_receipt(PictureQueue *queue);

// Accepts NULL.
void picture_queue_free(PictureQueue *queue);

// Hands a frame of one band to the queue, which outlives it. A full queue makes it wait.
Sink *queued_sink_new(const SinkContext *context, const Destination *destination, PictureQueue *queue);
