// Any text is a value, a list or a clear refusal, for every kind of type, and stays inside its memory.
#include "base/file.h"
#include "plan/value.h"

#define NUMBER(name, at, size, of, count, tree)                                                              \
    {                                                                                                        \
        .kind = TYPE_NUMBER, .field = {name}, .offset = (at), .bytes = (size), .scalar = (of),               \
        .lanes = (count), .nodes = (tree)                                                                    \
    }

// struct { uchar id; float3 at[2]; enum { GLASS = 3 } kind; }
static const Type shape[] = {
    {.kind = TYPE_STRUCT, .bytes = 64, .nodes = 6},
    NUMBER("id", 0, 1, SCALAR_U8, 1, 1),
    {.kind = TYPE_ARRAY, .field = "at", .offset = 16, .bytes = 32, .nodes = 2},
    NUMBER("", 0, 16, SCALAR_F32, 3, 1),
    NUMBER("kind", 48, 4, SCALAR_U32, 1, 2),
    {.kind = TYPE_ENUMERATOR, .field = "GLASS", .value = 3, .nodes = 1},
};

static void fill_as(const Setting *setting, json_t *json, const Type *type) {
    g_autofree uint8_t *bytes = g_malloc0(type->bytes);
    g_autoptr(GArray) references = g_array_new(false, false, sizeof(Reference));
    Error error = {0};
    if (!value_fill(setting, json, type, bytes, references, &error)) {
        g_assert(error.status == STATUS_USAGE && error.message[0]);
    } else if (type->kind == TYPE_NUMBER) {
        // What --describe prints gives the same value again.
        g_autoptr(json_t) printed = value_to_json(type, bytes);
        g_assert(value_fill(setting, printed, type, bytes, NULL, &error));
        g_autoptr(json_t) again = value_to_json(type, bytes);
        g_assert(json_equal(printed, again));
    }
    for (guint i = 0; i < references->len; i++)
        g_assert(g_array_index(references, Reference, i).offset < type->bytes);
    Extent extent;
    g_autoptr(GBytes) list = value_list(setting, json, type, &extent, &error);
    g_assert(list ? g_bytes_get_size(list) == extent_count(extent) * type->bytes : error.message[0] != 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup((const char *)data, size);
    Setting setting = {.name = "mouse", .text = text};
    Error error = {0};
    g_autoptr(json_t) json = setting_json(&setting, NULL, &error);
    if (!json) return 0;
    const char *const names[] = {"char",    "uint",   "ulong",  "half", "float",
                                 "double2", "float3", "uchar4", "int16"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Type type;
        g_assert(type_from_name(names[i], &type));
        fill_as(&setting, json, &type);
    }
    fill_as(&setting, json, shape);
    return 0;
}
