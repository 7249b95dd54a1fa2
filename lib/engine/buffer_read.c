#include "engine/buffer_read.h"

#include "cl/pinned.h"

// Large enough to hide the cost of starting a transfer, and small enough to pin in a few milliseconds.
#define PIECE_BYTES ((size_t)4 << 20)

typedef struct {
    const BufferView *view;
    size_t element_bytes, piece_bytes;
    PieceHandler *handle;
    void *context;
} Reading;

static size_t bytes_of_piece(const Reading *reading, size_t offset) {
    return MIN(reading->piece_bytes, reading->view->bytes - offset);
}

static bool hand_over(const Reading *reading, const char *elements, size_t offset, Error *error) {
    BufferPiece piece = {elements, offset / reading->element_bytes,
                         bytes_of_piece(reading, offset) / reading->element_bytes};
    return reading->handle(reading->context, piece, error);
}

static bool read_mapped(const Reading *reading, Error *error) {
    char *mapped = memory_map(reading->view->buffer, error);
    if (!mapped) return false;
    bool ok = true;
    for (size_t offset = 0; ok && offset < reading->view->bytes; offset += reading->piece_bytes)
        ok = hand_over(reading, mapped + offset, offset, error);
    return memory_unmap(reading->view->buffer, mapped, ok ? error : &(Error){0}) && ok;
}

// Does nothing past the end.
static bool start_piece(const Reading *reading, Device *device, Pinned **pinned, size_t offset,
                        Error *error) {
    if (offset >= reading->view->bytes) return true;
    size_t bytes = bytes_of_piece(reading, offset);
    return pinned_reserve(pinned, device, bytes, error) &&
           pinned_start_read_of(*pinned, reading->view->buffer, offset, bytes, error);
}

static bool read_pinned(const Reading *reading, Device *device, Error *error) {
    Pinned *pinned[2] = {NULL, NULL};
    bool ok = start_piece(reading, device, &pinned[0], 0, error);
    int turn = 0;
    for (size_t offset = 0; ok && offset < reading->view->bytes; offset += reading->piece_bytes) {
        ok = start_piece(reading, device, &pinned[!turn], offset + reading->piece_bytes, error);
        const char *elements = ok ? pinned_wait(pinned[turn], error) : NULL;
        ok = elements && hand_over(reading, elements, offset, error);
        turn = !turn;
    }
    pinned_give_back(pinned[0]);
    pinned_give_back(pinned[1]);
    return ok;
}

bool buffer_read(Device *device, const BufferView *view, PieceHandler *handle, void *context, Error *error) {
    if (view->bytes == 0) return true;
    size_t element_bytes = view_element(view)->bytes;
    Reading reading = {view, element_bytes, MAX(PIECE_BYTES / element_bytes, 1) * element_bytes, handle,
                       context};
    return device_traits(device).copies_pixels ? read_pinned(&reading, device, error)
                                               : read_mapped(&reading, error);
}

Shape buffer_shape(const BufferView *view, const Field *element) {
    Shape shape = {0};
    for (int axis = 0; axis < view->rank; axis++) shape_append(&shape, view->shape[axis]);
    for (int axis = 0; axis < element->shape.rank; axis++) shape_append(&shape, element->shape.axes[axis]);
    return shape;
}
