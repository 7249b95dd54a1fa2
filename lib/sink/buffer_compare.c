#include "sink/buffer_compare.h"

#include "base/pages.h"
#include "codec/field_match.h"
#include "engine/buffer_read.h"
#include "plan/type_field.h"

#include <math.h>
#include <string.h>

typedef struct {
    Field *element;
    Shape shape;
    GArray *pairings;
    const char *reference;
    size_t element_bytes, reference_bytes; // of one element on each side
    bool is_identical;                     // in layout, so that equal bytes mean equal values
    BufferComparison *result;
} Comparer;

static bool check_form(const Comparer *comparer, const Array *reference, Error *error) {
    if (comparer->element->members && !reference->record)
        return fail(
            error, STATUS_USAGE,
            "it holds plain numbers, and the buffer holds structs; save records with the same fields, "
            "as --save does");
    if (!comparer->element->members && reference->record)
        return fail(error, STATUS_USAGE,
                    "it holds records, and the buffer holds plain numbers; save one field, as in a['x']");

    Shape shape = array_shape(reference);
    if (shapes_agree(&comparer->shape, &shape)) return true;
    g_autofree char *has = shape_text(&shape);
    g_autofree char *needs = shape_text(&comparer->shape);
    return fail(error, STATUS_USAGE, "it has the shape %s, and the buffer has %s; %s", has, needs,
                reference->count == shape_count(&comparer->shape) ? "transpose or reshape the reference"
                                                                  : "give both the same count");
}

static bool pair_with(Comparer *comparer, const Array *reference, Error *error) {
    // The items of the reference that stand for one element.
    Field items = reference->record
                      ? *reference->record
                      : (Field){.type = reference->type, .item_bytes = scalars[reference->type].bytes};
    items.shape = comparer->element->shape;
    comparer->pairings = fields_match(comparer->element, &items, error);
    if (!comparer->pairings) return false;

    comparer->reference = pages_data(reference->data);
    comparer->element_bytes = field_bytes(comparer->element);
    comparer->reference_bytes = field_bytes(&items);
    comparer->is_identical =
        comparer->element_bytes == comparer->reference_bytes && pairings_are_identical(comparer->pairings);
    return true;
}

// Returns whether they match. A long double holds every value of every type exactly.
static bool compare_values(long double value, long double expected, double tolerance,
                           BufferComparison *result) {
    if (value == expected || (isnan(value) && isnan(expected))) return true;
    bool are_finite = isfinite(value) && isfinite(expected);
    long double difference = are_finite ? fabsl(value - expected) : INFINITY;
    result->largest_difference = MAX(result->largest_difference, (double)difference);
    return are_finite && difference <= tolerance * MAX(1, fabsl(expected));
}

static void locate_first(const Comparer *comparer, size_t element, size_t offset) {
    g_autoptr(GString) path = g_string_new(NULL);
    size_t item = field_locate(comparer->element, offset, path);
    comparer->result->index =
        shape_index(&comparer->shape, element * shape_count(&comparer->element->shape) + item);
    g_strlcpy(comparer->result->field, path->str, sizeof comparer->result->field);
}

static void compare_pairing(const Comparer *comparer, const Pairing *pairing, const char *element,
                            size_t index) {
    BufferComparison *result = comparer->result;
    const double tolerance = scalars[pairing->buffer_type].is_real ? result->tolerance : 0;
    const char *value = element + pairing->buffer_offset;
    const char *expected = comparer->reference + index * comparer->reference_bytes + pairing->file_offset;
    for (size_t i = 0; i < pairing->count; i++) {
        bool matches = compare_values(scalar_load(pairing->buffer_type, value),
                                      scalar_load(pairing->file_type, expected), tolerance, result);
        if (!matches && result->differing++ == 0) {
            locate_first(comparer, index, (size_t)(value - element));
            scalar_to_text(pairing->buffer_type, value, result->value);
            scalar_to_text(pairing->file_type, expected, result->expected);
        }
        value += scalars[pairing->buffer_type].bytes;
        expected += scalars[pairing->file_type].bytes;
    }
}

static bool compare_piece(void *context, BufferPiece piece, Error *error G_GNUC_UNUSED) {
    const Comparer *comparer = context;
    const size_t bytes = comparer->element_bytes;
    if (comparer->is_identical &&
        memcmp(piece.elements, comparer->reference + piece.first * bytes, piece.count * bytes) == 0)
        return true;
    for (size_t element = 0; element < piece.count; element++)
        for (guint i = 0; i < comparer->pairings->len; i++)
            compare_pairing(comparer, &g_array_index(comparer->pairings, Pairing, i),
                            piece.elements + element * bytes, piece.first + element);
    return true;
}

bool buffer_compare(Device *device, const BufferView *view, const Array *reference, BufferComparison *result,
                    Error *error) {
    g_autoptr(Field) element = field_of_type(view_element(view));
    Comparer comparer = {.element = element, .shape = buffer_shape(view, element), .result = result};
    Error misfit;
    if (!check_form(&comparer, reference, &misfit) || !pair_with(&comparer, reference, &misfit)) {
        g_strlcpy(result->misfit, misfit.message, sizeof result->misfit);
        return true;
    }
    g_autoptr(GArray) pairings = comparer.pairings;
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        result->values += pairing->count * (view->bytes / comparer.element_bytes);
        result->has_floats |= scalars[pairing->buffer_type].is_real;
    }
    return buffer_read(device, view, compare_piece, &comparer, error);
}
