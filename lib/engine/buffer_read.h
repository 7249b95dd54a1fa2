// Brings a buffer's elements to the host in pieces, so that the host needs little memory for a large one.
#pragma once

#include "codec/field.h"
#include "engine/types.h"

// Whole elements, which last until the handler returns.
typedef struct {
    const char *elements;
    size_t first, count;
} BufferPiece;

typedef bool PieceHandler(void *context, BufferPiece piece, Error *error);

// Hands over the pieces in order. A GPU sends the next one while the handler works.
bool buffer_read(Device *device, const BufferView *view, PieceHandler *handle, void *context, Error *error);

// The view's axes, and then those of `element`, which is the view's own.
Shape buffer_shape(const BufferView *view, const Field *element);
