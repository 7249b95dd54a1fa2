#include "codec/field.h"

#include <string.h>

size_t shape_count(const Shape *shape) {
    size_t count = 1;
    for (int axis = 0; axis < shape->rank; axis++) count *= shape->axes[axis];
    return count;
}

void shape_append(Shape *shape, size_t length) {
    if (shape->rank == ARRAY_MAX_RANK) {
        shape->axes[1] *= shape->axes[0];
        shape->rank--;
        memmove(shape->axes, shape->axes + 1, (size_t)shape->rank * sizeof shape->axes[0]);
    }
    shape->axes[shape->rank++] = length;
}

// Both have the same count, which is not 0.
static bool joins_axes_of(const Shape *coarse, const Shape *fine) {
    int next = 0;
    for (int axis = 0; axis < coarse->rank; axis++) {
        size_t joined = 1;
        while (joined < coarse->axes[axis] && next < fine->rank) joined *= fine->axes[next++];
        if (joined != coarse->axes[axis]) return false;
    }
    return true;
}

bool shapes_agree(const Shape *a, const Shape *b) {
    if (shape_count(a) != shape_count(b)) return false;
    return shape_count(a) == 0 || joins_axes_of(a, b) || joins_axes_of(b, a);
}

char *shape_text(const Shape *shape) {
    GString *text = g_string_new("(");
    for (int axis = 0; axis < shape->rank; axis++)
        g_string_append_printf(text, "%s%zu", axis ? ", " : "", shape->axes[axis]);
    g_string_append(text, shape->rank == 1 ? ",)" : ")");
    return g_string_free(text, false);
}

Shape shape_index(const Shape *shape, size_t item) {
    Shape index = {.rank = shape->rank};
    for (int axis = shape->rank - 1; axis >= 0; axis--) {
        index.axes[axis] = item % shape->axes[axis];
        item /= shape->axes[axis];
    }
    return index;
}

Field *field_new_number(Scalar type) {
    Field *field = g_new(Field, 1);
    *field = (Field){.type = type, .item_bytes = scalars[type].bytes};
    return field;
}

Field *field_new_record(size_t bytes) {
    Field *field = g_new(Field, 1);
    *field =
        (Field){.item_bytes = bytes, .members = g_ptr_array_new_with_free_func((GDestroyNotify)field_free)};
    return field;
}

void field_free(Field *field) {
    if (!field) return;
    if (field->members) g_ptr_array_unref(field->members);
    g_free(field->name);
    g_free(field);
}

const Field *field_member(const Field *record, const char *name) {
    for (guint i = 0; i < record->members->len; i++) {
        const Field *member = record->members->pdata[i];
        if (g_str_equal(member->name, name)) return member;
    }
    return NULL;
}

size_t field_locate(const Field *field, size_t offset, GString *path) {
    size_t item = offset / field->item_bytes;
    if (!field->members) return field->has_spare_lane ? item - item / 4 : item;

    offset %= field->item_bytes;
    for (guint i = 0; i < field->members->len; i++) {
        const Field *member = field->members->pdata[i];
        if (offset < member->offset || offset - member->offset >= field_bytes(member)) continue;
        g_autoptr(GString) inner = g_string_new(NULL);
        Shape index = shape_index(&member->shape, field_locate(member, offset - member->offset, inner));
        g_string_append(path, member->name);
        for (int axis = 0; axis < index.rank; axis++) g_string_append_printf(path, "[%zu]", index.axes[axis]);
        if (inner->len) g_string_append_printf(path, ".%s", inner->str);
    }
    return item;
}
