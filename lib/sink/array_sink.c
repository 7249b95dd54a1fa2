#include "sink/sink.h"

#include "base/file.h"
#include "codec/npy_header.h"
#include "engine/buffer_read.h"
#include "plan/type_field.h"
#include "sink/picture_file.h"

#define PACKED_BYTES ((size_t)256 << 10) // written at a time, while they are still in the processor's cache

typedef struct {
    Sink sink;
    const Resource *buffer;
    bool takes_mean;
    Destination destination;
    Field *element;
    GString *header; // NULL for a raw file
    char *packed;    // room for vectors without their spare lanes, or NULL if they keep them
    Outfile held, file;
} ArraySink;

static bool put(const ArraySink *array, const void *data, size_t bytes, Error *error) {
    return fwrite(data, 1, bytes, array->file.stream) == bytes || outfile_fail(array->file.name, error);
}

static bool put_three_lanes(const ArraySink *array, const char *from, size_t vectors, Error *error) {
    const size_t lane_bytes = array->element->item_bytes;
    while (vectors > 0) {
        size_t count = MIN(vectors, PACKED_BYTES / (3 * lane_bytes));
        for (size_t i = 0; i < count; i++, from += 4 * lane_bytes)
            memcpy(array->packed + i * 3 * lane_bytes, from, 3 * lane_bytes);
        if (!put(array, array->packed, count * 3 * lane_bytes, error)) return false;
        vectors -= count;
    }
    return true;
}

static bool put_piece(void *context, BufferPiece piece, Error *error) {
    const ArraySink *array = context;
    if (!array->packed) return put(array, piece.elements, piece.count * field_bytes(array->element), error);
    return put_three_lanes(array, piece.elements, piece.count * shape_count(&array->element->shape) / 3,
                           error);
}

static bool take(Sink *sink, const Band *band, Error *error) {
    ArraySink *array = (ArraySink *)sink;
    const SinkContext *context = sink->context;
    g_autofree char *path = destination_path(&array->destination, band->frame);
    BufferView view;
    return engine_view_buffer(context->engine, array->buffer, array->takes_mean, &view, error) &&
           outfile_open(&array->file, path, context->stdout_fd, error) &&
           (!array->header || put(array, array->header->str, array->header->len, error)) &&
           buffer_read(context->device, &view, put_piece, array, error) &&
           outfile_commit(&array->file, error);
}

static void clear(Sink *sink) {
    ArraySink *array = (ArraySink *)sink;
    outfile_discard(&array->file);
    outfile_discard(&array->held);
    field_free(array->element);
    if (array->header) g_string_free(array->header, true);
    g_free(array->packed);
}

static bool open_array(ArraySink *array, const char *path, Error *error) {
    const SinkContext *context = array->sink.context;
    BufferView form;
    if (!engine_buffer_form(context->engine, array->buffer, array->takes_mean, &form, error)) return false;
    array->element = field_of_type(view_element(&form));

    const char *extension = file_extension(path);
    if (!*extension || g_ascii_strcasecmp(extension, "npy") == 0) {
        Shape shape = buffer_shape(&form, array->element);
        array->header = npy_header_new(array->element, &shape);
        if (array->element->has_spare_lane) array->packed = g_malloc(PACKED_BYTES);
    }
    return destination_of_output(&(OutputOptions){.path = (char *)path, .format = "npy"}, &array->destination,
                                 error) &&
           hold_stream_open(&array->held, &array->destination, picture_frame_count(context->picture),
                            context->stdout_fd, error);
}

Sink *array_sink_new(const SinkContext *context, const Resource *buffer, const BufferFile *file,
                     Error *error) {
    static const SinkMethods methods = {.take = take, .clear = clear};
    ArraySink *array = g_new(ArraySink, 1);
    *array = (ArraySink){.sink = {&methods, context}, .buffer = buffer, .takes_mean = file->mean};
    if (open_array(array, file->path, error)) return &array->sink;
    sink_free(array);
    return NULL;
}
