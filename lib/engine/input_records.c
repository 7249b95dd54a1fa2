#include "engine/input_records.h"

#include "base/pages.h"
#include "codec/field_match.h"
#include "plan/type_field.h"

#include <string.h>

// Returns how many it has converted, which is fewer than all if one does not fit.
static size_t convert_numbers(const Pairing *pairing, const char *record, char *to_struct) {
    const size_t from_bytes = scalars[pairing->file_type].bytes;
    const size_t to_bytes = scalars[pairing->buffer_type].bytes;
    const char *from = record + pairing->file_offset;
    char *to = to_struct + pairing->buffer_offset;
    if (pairing->file_type == pairing->buffer_type) {
        memcpy(to, from, pairing->count * to_bytes);
        return pairing->count;
    }
    size_t done = 0;
    while (done < pairing->count &&
           scalar_store(pairing->buffer_type, scalar_load(pairing->file_type, from + done * from_bytes),
                        to + done * to_bytes))
        done++;
    return done;
}

static GBytes *convert_records(const Array *array, const Field *one_struct, const GArray *pairings,
                               Error *error) {
    g_autoptr(GBytes) data = pages_new(array->count * one_struct->item_bytes, error);
    for (size_t index = 0; data && index < array->count; index++) {
        const char *record = (char *)pages_data(array->data) + index * array->record->item_bytes;
        char *to = (char *)pages_data(data) + index * one_struct->item_bytes;
        for (guint i = 0; i < pairings->len; i++) {
            const Pairing *pairing = &g_array_index(pairings, Pairing, i);
            size_t done = convert_numbers(pairing, record, to);
            if (done == pairing->count) continue;

            size_t offset = pairing->file_offset + done * scalars[pairing->file_type].bytes;
            g_autoptr(GString) path = g_string_new(NULL);
            field_locate(array->record, offset, path);
            char value[NUMBER_TEXT_BYTES];
            scalar_to_text(pairing->file_type, record + offset, value);
            error_set(error, STATUS_USAGE,
                      "record %zu holds %s in '%s', which does not fit %s; declare a type that holds it",
                      index, value, path->str, scalars[pairing->buffer_type].name);
            return NULL;
        }
    }
    return g_steal_pointer(&data);
}

// The axes outside an element. Of more than three, only the count is kept.
static Extent extent_of(const Array *array, size_t structs_an_element) {
    int rank = array->rank;
    size_t inner = 1;
    while (rank > 0 && inner < structs_an_element) inner *= array->shape[--rank];
    Extent extent = {{array->count / structs_an_element}};
    if (inner != structs_an_element || rank > 3 || array->count == 0) return extent;
    for (int axis = 0; axis < rank; axis++) extent.axes[axis] = array->shape[rank - 1 - axis];
    return extent;
}

bool input_from_records(const Resource *resource, const Array *array, Input *input, Error *error) {
    g_autoptr(Field) element = resource->pointer ? field_of_type(resource->element) : NULL;
    if (!element || !element->members)
        return fail(error, STATUS_USAGE,
                    "the array holds records, and %s takes plain numbers; point to a struct with the same "
                    "fields, or save one field, as in a['x']",
                    (resource->pointer ? resource->pointer : resource->image)->type_name);
    if (resource->setting->linear)
        return fail(error, STATUS_USAGE, "'linear' cannot tell which fields are colours; add linear=no");

    // An element may be an array of structs, each of which takes one record.
    size_t structs = shape_count(&element->shape);
    element->shape = (Shape){0};
    if (array->count % structs != 0)
        return fail(error, STATUS_USAGE,
                    "its %zu records do not fill elements of %s, which hold %zu each; reshape it",
                    array->count, resource->pointer->type_name, structs);
    g_autoptr(GArray) pairings = fields_match(element, array->record, error);
    if (!pairings) return false;

    input->count = array->count / structs;
    input->extent = extent_of(array, structs);
    bool is_same = array->record->item_bytes == element->item_bytes && pairings_are_identical(pairings);
    input->data = is_same ? g_bytes_ref(array->data) : convert_records(array, element, pairings, error);
    return input->data != NULL;
}
