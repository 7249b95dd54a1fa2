// Writes the header of a .npy file, and pictures in that format.
#include "codec/encoder.h"
#include "codec/npy_header.h"

#define ALIGNMENT 64 // of the items, as NumPy has it

static void append_type(GString *text, const Field *field);

// NumPy reads a field of raw bytes that has no name as a gap.
static void append_padding(GString *text, size_t bytes) {
    if (bytes > 0) g_string_append_printf(text, "('', '|V%zu'), ", bytes);
}

// Returns the bytes that it covers.
static size_t append_member(GString *text, const Field *member) {
    Shape shape = member->shape;
    // An array can have no gaps inside, so several float3 keep their fourth lanes.
    if (member->has_spare_lane && shape.rank > 1) shape.axes[shape.rank - 1] = 4;
    g_string_append_printf(text, "('%s', ", member->name);
    append_type(text, member);
    g_autofree char *axes = shape_text(&shape);
    if (shape.rank > 0) g_string_append_printf(text, ", %s", axes);
    g_string_append(text, "), ");
    return shape_count(&shape) * member->item_bytes;
}

static void append_type(GString *text, const Field *field) {
    if (!field->members) {
        const ScalarInfo *type = &scalars[field->type];
        g_string_append_printf(text, "'%c%c%zu'", type->bytes > 1 ? '<' : '|', *type->short_name,
                               type->bytes);
        return;
    }
    g_string_append_c(text, '[');
    size_t end = 0;
    for (guint i = 0; i < field->members->len; i++) {
        const Field *member = field->members->pdata[i];
        append_padding(text, member->offset - end);
        end = member->offset + append_member(text, member);
    }
    append_padding(text, field->item_bytes - end);
    g_string_append_c(text, ']');
}

GString *npy_header_new(const Field *item, const Shape *shape) {
    g_autoptr(GString) dictionary = g_string_new("{'descr': ");
    append_type(dictionary, item);
    g_autofree char *axes = shape_text(shape);
    g_string_append_printf(dictionary, ", 'fortran_order': False, 'shape': %s, }", axes);

    // Version 2 allows a longer header, and version 3 also UTF-8.
    char version = dictionary->len + ALIGNMENT > UINT16_MAX ? 2 : 1;
    if (!g_str_is_ascii(dictionary->str)) version = 3;
    const size_t length_bytes = version == 1 ? 2 : 4;
    GString *header = g_string_new(NPY_MAGIC);
    g_string_append_len(header, (char[]){version, 0}, 2);
    while ((header->len + length_bytes + dictionary->len + 1) % ALIGNMENT != 0)
        g_string_append_c(dictionary, ' ');
    g_string_append_c(dictionary, '\n');
    const uint32_t length = GUINT32_TO_LE((uint32_t)dictionary->len);
    g_string_append_len(header, (const char *)&length, (gssize)length_bytes);
    return g_string_append(header, dictionary->str);
}

static bool begin(Encoder *encoder, Error *error G_GNUC_UNUSED) {
    const Image *stored = &encoder->stored;
    Shape shape = {3, {(size_t)stored->height, (size_t)stored->width, (size_t)stored->channels}};
    g_autoptr(GString) header = npy_header_new(&(Field){.type = SCALAR_F32}, &shape);
    encoder_put(encoder, header->str, header->len);
    return true;
}

const EncoderMethods npy_encoder = {.begin = begin, .pack = encoder_pack_rows};
