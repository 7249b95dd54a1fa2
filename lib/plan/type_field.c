#include "plan/type_field.h"

static Field *record_of_struct(const Type *type) {
    Field *record = field_new_record(type->bytes);
    size_t end = 0;
    FOR_EACH_FIELD (member, type) {
        if (member->is_alternative || member->offset < end) continue;
        Field *field = field_of_type(member);
        field->name = g_strdup(member->field);
        field->offset = member->offset;
        g_ptr_array_add(record->members, field);
        end = member->offset + member->bytes;
    }
    return record;
}

Field *field_of_type(const Type *type) {
    Shape shape = {0};
    for (; type->kind == TYPE_ARRAY; type++) shape_append(&shape, type->bytes / type[1].bytes);

    Field *field = NULL;
    if (type->kind == TYPE_STRUCT) {
        field = record_of_struct(type);
    } else if (type->kind == TYPE_NUMBER) {
        field = field_new_number(type->scalar);
        field->has_spare_lane = type->lanes == 3;
        if (type->lanes > 1) shape_append(&shape, (size_t)type->lanes);
    } else {
        field = field_new_number(SCALAR_U8);
        shape_append(&shape, type->bytes);
    }
    field->shape = shape;
    return field;
}
