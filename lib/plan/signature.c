#include "plan/signature.h"

#include <stdlib.h>
#include <string.h>

Signatures signatures_new(void) {
    Signatures signatures = {g_array_new(false, true, sizeof(Signature)),
                             g_array_new(false, true, sizeof(Argument)),
                             g_array_new(false, true, sizeof(Type)), g_array_new(false, true, sizeof(guint))};
    g_array_append_vals(signatures.types, &(Type){.nodes = 1}, 1);
    return signatures;
}

void signatures_clear(Signatures *signatures) {
    g_clear_pointer(&signatures->kernels, g_array_unref);
    g_clear_pointer(&signatures->arguments, g_array_unref);
    g_clear_pointer(&signatures->types, g_array_unref);
    g_clear_pointer(&signatures->mispredicted, g_array_unref);
}

const Signature *signatures_find(const Signatures *signatures, const char *name) {
    for (guint i = 0; i < signatures->kernels->len; i++) {
        const Signature *kernel = &g_array_index(signatures->kernels, Signature, i);
        if (g_str_equal(kernel->name, name)) return kernel;
    }
    return NULL;
}

char *argument_declaration(const Argument *argument) {
    const char *qualifier = "";
    if (argument->kind == ARGUMENT_GLOBAL) qualifier = argument->writable ? "global " : "global const ";
    if (argument->kind == ARGUMENT_CONSTANT) qualifier = "constant ";
    if (argument->kind == ARGUMENT_LOCAL) qualifier = "local ";
    if (argument_is_image(argument)) qualifier = argument->writable ? "write_only " : "read_only ";
    if (argument_is_image(argument) && argument->readable && argument->writable) qualifier = "read_write ";
    return g_strconcat(qualifier, argument->type_name, NULL);
}

Type type_number(Scalar scalar, int lanes) {
    size_t stored_lanes = lanes == 3 ? 4 : (size_t)lanes;
    return (Type){.kind = TYPE_NUMBER,
                  .bytes = scalars[scalar].bytes * stored_lanes,
                  .scalar = scalar,
                  .lanes = lanes,
                  .nodes = 1};
}

bool type_from_name(const char *name, Type *type) {
    const char *const widths[] = {"", "2", "3", "4", "8", "16", NULL};
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        size_t length = strlen(scalars[scalar].name);
        if (strncmp(name, scalars[scalar].name, length) != 0 || !g_strv_contains(widths, name + length))
            continue;
        *type = type_number(scalar, name[length] ? (int)strtol(name + length, NULL, 10) : 1);
        return true;
    }
    return false;
}

const char *type_name(const Type *type) {
    if (type->kind != TYPE_NUMBER) return type->kind == TYPE_ARRAY ? "array" : "struct";
    char name[16];
    g_snprintf(name, sizeof name, "%s%.0d", scalars[type->scalar].name, type->lanes > 1 ? type->lanes : 0);
    return g_intern_string(name);
}

bool type_as_number(const Type *type, Type *number) {
    const Type *leaf = type->kind == TYPE_NUMBER ? type : type + type->nodes - 1;
    for (const Type *node = type; node <= leaf; node++)
        if (node->kind == TYPE_UNKNOWN || (node->kind == TYPE_NUMBER && node->scalar != leaf->scalar))
            return false;
    if (leaf->kind != TYPE_NUMBER) return false;
    *number = *leaf;
    number->bytes = type->bytes;
    number->nodes = 1;
    if (leaf->bytes != type->bytes) number->lanes = (int)(type->bytes / scalars[leaf->scalar].bytes);
    return true;
}
