#include "codec/field_match.h"

// Where a field starts in its element, on both sides.
typedef struct {
    size_t buffer, file;
} Offsets;

static bool match(const Field *buffer, const Field *file, Offsets at, const char *path, GArray *pairings,
                  Error *error);

static char *member_path(const char *path, const Field *member) {
    return g_strconcat(path, *path ? "." : "", member->name, NULL);
}

// The first member of `record` that `other` lacks, for g_free(); NULL if there is none.
static char *first_unmatched(const Field *record, const Field *other, const char *path) {
    for (guint i = 0; i < record->members->len; i++) {
        const Field *member = record->members->pdata[i];
        if (!field_member(other, member->name)) return member_path(path, member);
    }
    return NULL;
}

static bool check_names(const Field *buffer, const Field *file, const char *path, Error *error) {
    g_autofree char *missing = first_unmatched(buffer, file, path);
    g_autofree char *surplus = first_unmatched(file, buffer, path);
    if (missing && surplus)
        return fail(error, STATUS_USAGE,
                    "its records lack the struct's field '%s', and have a field '%s' that the struct lacks; "
                    "give the fields the same names",
                    missing, surplus);
    if (missing)
        return fail(error, STATUS_USAGE, "its records lack the struct's field '%s'; add it to the array",
                    missing);
    return !surplus ||
           fail(error, STATUS_USAGE,
                "its records have a field '%s' that the struct lacks; drop it, or add it to the struct",
                surplus);
}

static bool match_records(const Field *buffer, const Field *file, Offsets at, const char *path,
                          GArray *pairings, Error *error) {
    if (!check_names(buffer, file, path, error)) return false;
    for (size_t item = 0; item < shape_count(&buffer->shape); item++) {
        for (guint i = 0; i < buffer->members->len; i++) {
            const Field *ours = buffer->members->pdata[i];
            const Field *theirs = field_member(file, ours->name);
            Offsets inner = {at.buffer + field_item_offset(buffer, item) + ours->offset,
                             at.file + field_item_offset(file, item) + theirs->offset};
            g_autofree char *inner_path = member_path(path, ours);
            if (!match(ours, theirs, inner, inner_path, pairings, error)) return false;
        }
    }
    return true;
}

static void pair_numbers(const Field *buffer, const Field *file, Offsets at, GArray *pairings) {
    size_t count = shape_count(&buffer->shape);
    size_t step = buffer->has_spare_lane ? 3 : count;
    for (size_t item = 0; item < count; item += step) {
        Pairing pairing = {step, at.buffer + field_item_offset(buffer, item),
                           at.file + field_item_offset(file, item), buffer->type, file->type};
        g_array_append_val(pairings, pairing);
    }
}

static bool match(const Field *buffer, const Field *file, Offsets at, const char *path, GArray *pairings,
                  Error *error) {
    if (!buffer->members != !file->members)
        return fail(error, STATUS_USAGE,
                    "its field '%s' holds %s, and the struct's holds %s; make them alike", path,
                    file->members ? "records" : "numbers", buffer->members ? "structs" : "numbers");

    // NumPy cannot leave gaps in an array, so one of float3 comes with its fourth lanes.
    Field fitted = *file;
    if (buffer->has_spare_lane && file->shape.rank > 0 && file->shape.axes[file->shape.rank - 1] == 4 &&
        shape_count(&file->shape) > shape_count(&buffer->shape)) {
        fitted.shape.axes[file->shape.rank - 1] = 3;
        fitted.has_spare_lane = true;
    }
    if (!shapes_agree(&buffer->shape, &fitted.shape)) {
        g_autofree char *has = shape_text(&file->shape);
        g_autofree char *needs = shape_text(&buffer->shape);
        return fail(error, STATUS_USAGE,
                    "its field '%s' has the shape %s, and the struct's has %s; give it that shape", path, has,
                    needs);
    }
    if (buffer->members) return match_records(buffer, file, at, path, pairings, error);
    pair_numbers(buffer, &fitted, at, pairings);
    return true;
}

GArray *fields_match(const Field *buffer, const Field *file, Error *error) {
    g_autoptr(GArray) pairings = g_array_new(false, false, sizeof(Pairing));
    return match(buffer, file, (Offsets){0}, "", pairings, error) ? g_steal_pointer(&pairings) : NULL;
}

bool pairings_are_identical(const GArray *pairings) {
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        if (pairing->buffer_offset != pairing->file_offset || pairing->buffer_type != pairing->file_type)
            return false;
    }
    return true;
}
