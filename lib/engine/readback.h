// Brings rows of a canvas to the host. A GPU converts them first and sends them to pinned memory; a CPU
// device's memory is only mapped.
#pragma once

#include "engine/types.h"
#include "image/image.h"

// What the rows are wanted as.
typedef struct {
    Scalar type; // SCALAR_U8, SCALAR_U16 or SCALAR_F32
    int channels;
    Tone tone;
} Target;

typedef struct {
    Image image;
    bool toned;  // it is as the target says; otherwise it is the canvas's own memory, in any layout
    Faults nans; // that were met on the way
} Rows;

typedef struct Readback Readback;

// With `borrows`, the rows may be the canvas itself, which must then rest until the next start or the
// release.
Readback *readback_new(Device *device, Target target, bool borrows);

// Accepts NULL.
void readback_free(Readback *readback);

// `first_row` counts from the top of the canvas.
typedef bool RowsHandler(void *context, const Rows *rows, int first_row, Error *error);

// Brings the whole canvas in pieces, so that host memory does not follow the size of a GPU's picture.
bool readback_in_pieces(Readback *readback, const Canvas *canvas, bool bottom_first, RowsHandler *handle,
                        void *context, Error *error);

// Rows count from the top of the picture. All canvases of one readback have the same pixels and width.
bool readback_start(Readback *readback, const Canvas *canvas, int first_row, int row_count, Error *error);

// On any thread. The rows last until the next start or the release.
bool readback_finish(Readback *readback, Rows *rows, Error *error);

bool readback_release(Readback *readback, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Readback, readback_free)
