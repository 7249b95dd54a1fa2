// Brings rows of a canvas to the host. A GPU converts them first, or even compresses them, and sends them to
// pinned memory; a CPU device's memory is only mapped.
#pragma once

#include "engine/coder.h"

typedef struct {
    Image image;  // without pixels, unless the form is FORM_ROWS
    bool toned;   // it is as the target says; otherwise it is the canvas's own memory, in any layout
    Faults nans;  // that were met on the way
    Coder *coded; // has the rows, if the target is coded
    Span planes;  // for FORM_YUV
} Rows;

// Hands rows of any form but FORM_YUV to an encoder of their format, on any thread.
bool rows_encode(const Rows *rows, Encoder *encoder, Error *error);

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

// Rows count from the top of the picture. All canvases of one readback have the same pixels and width. Coded
// rows must come in order, and FORM_YUV takes whole pictures.
bool readback_start(Readback *readback, const Canvas *canvas, int first_row, int row_count, Error *error);

// On any thread. The rows last until the next start or the release.
bool readback_finish(Readback *readback, Rows *rows, Error *error);

bool readback_release(Readback *readback, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Readback, readback_free)
