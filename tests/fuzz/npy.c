#include "codec/field_match.h"
#include "codec/npy_header.h"
#include "parsers.h"

// The header that runcl writes for these records must describe the same layout.
static void check_records(const Array *array) {
    Shape shape = array_shape(array);
    g_autoptr(GString) text = npy_header_new(array->record, &shape);
    Cursor cursor = {text->str, text->str + text->len};
    NpyHeader header;
    Error error = {0};
    bool is_read = npy_header_read(&cursor, &header, &error);
    g_autoptr(Field) again = header.item;
    // A struct's names never hold a quote, but a file's may.
    if (!is_read || !again->members) return;
    g_autoptr(GArray) pairings = fields_match(again, array->record, &error);
    if (!pairings) return;

    g_assert(again->item_bytes == array->record->item_bytes && pairings_are_identical(pairings));
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        g_assert(pairing->file_offset + pairing->count * scalars[pairing->file_type].bytes <=
                 again->item_bytes);
        g_autoptr(GString) path = g_string_new(NULL);
        g_assert(field_locate(array->record, pairing->file_offset, path) == 0 && path->len > 0);
    }
}

static void fuzz_array(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) content = g_bytes_new(data, size);
    g_auto(Array) array = {0};
    Error error = {0};
    if (!array_from_npy(content, "input", &array, &error)) {
        check_refusal(&error);
        return;
    }
    Shape shape = array_shape(&array);
    size_t item_bytes = array.record ? array.record->item_bytes : scalars[array.type].bytes;
    g_assert(array.count == shape_count(&shape) && g_bytes_get_size(array.data) == array.count * item_bytes);
    g_bytes_hash(array.data);
    if (array.record && array.count > 0) check_records(&array);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_array(data, size);
    fuzz_decoder(decode_npy, data, size);
    return 0;
}
