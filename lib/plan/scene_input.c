#include "plan/scene_input.h"

#include "scene/mesh_file.h"

#include <stddef.h>
#include <string.h>

bool setting_is_scene(const Setting *setting) {
    return setting && setting->text && scene_can_read(setting->text) && !setting->has_raw_type &&
           !setting->raw_size.axes[0];
}

bool resource_is_scene(const Resource *resource) {
    return resource->pointer && resource->path && setting_is_scene(resource->setting);
}

char *scene_part_of(const char *name, ScenePart *part) {
    const char *const suffixes[] = {
        [PART_MATERIALS] = "_materials", [PART_TEXTURES] = "_textures", [PART_CAMERA] = "_camera"};
    for (*part = PART_MATERIALS; *part <= PART_CAMERA; ++*part)
        if (g_str_has_suffix(name, suffixes[*part]))
            return g_strndup(name, strlen(name) - strlen(suffixes[*part]));
    return NULL;
}

SceneDetail scene_detail_for(const Plan *plan, const Setting *setting) {
    SceneDetail detail = DETAIL_POSITIONS;
    FOR_EACH_RESOURCE (resource, plan) {
        if (resource->setting != setting || !resource->pointer) continue;
        if (resource->part == PART_WHOLE && type_wants_attributes(resource->element))
            detail = MAX(detail, DETAIL_CORNERS);
        if (resource->part == PART_MATERIALS) detail = MAX(detail, DETAIL_MATERIALS);
        if (resource->part == PART_TEXTURES) detail = DETAIL_TEXTURES;
    }
    return detail;
}

typedef struct {
    size_t offset;
    Scalar scalar;
} Number;

// Appends the numbers of a field, without the padding of vectors.
static void list_numbers(const Type *type, size_t offset, GArray *numbers) {
    for (int lane = 0; type->kind == TYPE_NUMBER && lane < type->lanes; lane++)
        g_array_append_val(numbers,
                           ((Number){offset + (size_t)lane * scalars[type->scalar].bytes, type->scalar}));
    for (size_t at = 0; type->kind == TYPE_ARRAY && type[1].bytes && at < type->bytes; at += type[1].bytes)
        list_numbers(type + 1, offset + at, numbers);
    if (type->kind != TYPE_STRUCT) return;
    FOR_EACH_FIELD (member, type)
        if (!member->is_alternative) list_numbers(member, offset + member->offset, numbers);
}

static bool matches(const char *pattern, const char *name) {
    return g_regex_match_simple(pattern, name, G_REGEX_RAW, 0);
}

static void note_unknown(GString *unknown, const char *name) {
    g_autofree char *quoted = g_strdup_printf("'%s'", name);
    if (!matches("^(_|pad|unused|reserved)", name) && !strstr(unknown->str, quoted))
        g_string_append_printf(unknown, "%s%s", unknown->len ? ", " : "", quoted);
}

// --- Materials and the camera ---

typedef struct {
    const char *name;
    size_t offset, bytes;
} RecordField;

#define FIELD(record, name)                                                                                  \
    { #name, offsetof(record, name), sizeof((record *)0)->name }
#define MATERIAL(name) FIELD(SceneMaterial, name)
#define CAMERA(name) FIELD(SceneCamera, name)

static const RecordField material_fields[] = {MATERIAL(color),
                                              MATERIAL(emission),
                                              MATERIAL(opacity),
                                              MATERIAL(cutoff),
                                              MATERIAL(metalness),
                                              MATERIAL(roughness),
                                              MATERIAL(transmission),
                                              MATERIAL(ior),
                                              MATERIAL(normal_scale),
                                              MATERIAL(color_texture),
                                              MATERIAL(emission_texture),
                                              MATERIAL(metalness_texture),
                                              MATERIAL(roughness_texture),
                                              MATERIAL(transmission_texture),
                                              MATERIAL(normal_texture),
                                              {0}};

static const RecordField camera_fields[] = {
    CAMERA(position),    CAMERA(target),   CAMERA(forward), CAMERA(right), CAMERA(up), CAMERA(fov),
    CAMERA(view_height), CAMERA(is_given), CAMERA(low),     CAMERA(high),  {0}};

static void add_record_slots(const Type *member, const RecordField *field, GArray *slots) {
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(Number));
    list_numbers(member, member->offset, numbers);
    for (guint i = 0; i < MIN(numbers->len, field->bytes / sizeof(float)); i++) {
        Number number = g_array_index(numbers, Number, i);
        RecordSlot slot = {number.offset, number.scalar, (int)(field->offset / sizeof(float) + i)};
        g_array_append_val(slots, slot);
    }
}

GArray *record_slots(const Type *type, ScenePart part, GString *unknown, Error *error) {
    const RecordField *fields = part == PART_CAMERA ? camera_fields : material_fields;
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(RecordSlot));
    FOR_EACH_FIELD (member, type) {
        const RecordField *field = fields;
        while (field->name && !g_str_equal(field->name, member->field)) field++;
        if (field->name)
            add_record_slots(member, field, slots);
        else
            note_unknown(unknown, member->field);
    }
    if (slots->len > 0) return g_steal_pointer(&slots);
    error_set(error, STATUS_USAGE, "it takes %s from <runcl/scene.h>, or a struct with some of the fields",
              part == PART_CAMERA ? "rc_camera" : "rc_material");
    for (const RecordField *field = fields; field->name; field++)
        error_append(error, "%s %s", field == fields ? "" : ",", field->name);
    return NULL;
}

// --- Corners ---

static const struct {
    const char *pattern, *name;
    guint least, most; // of its numbers
} attributes[CORNER_KINDS] = {
    [CORNER_POSITION] = {"^(positions?|pos|[abc]|[vp][0-3]|corners|vertices)$", "position", 3, 4},
    [CORNER_NORMAL] = {"^normals?$", "normal", 3, 4},
    [CORNER_UV] = {"^uvs?$", "uv", 2, 2},
    [CORNER_COLOR] = {"^colors?$", "color", 3, 4},
    [CORNER_MATERIAL] = {"^material$", "material", 1, 1},
};

// CORNER_KINDS for none.
static CornerAttribute attribute_named(const char *name) {
    CornerAttribute attribute = 0;
    while (attribute < CORNER_KINDS && !matches(attributes[attribute].pattern, name)) attribute++;
    return attribute;
}

bool type_wants_attributes(const Type *type) {
    for (const Type *node = type + 1; node < type + type->nodes; node++) {
        CornerAttribute attribute = attribute_named(node->field);
        if (node->kind != TYPE_ENUMERATOR && attribute != CORNER_POSITION && attribute != CORNER_KINDS)
            return true;
    }
    return false;
}

typedef struct {
    GArray *slots;
    int counts[CORNER_KINDS]; // how often each attribute has come
    GString *unknown;
} Search;

// A field holds an attribute once or three times.
static bool add_attribute(Search *search, const Type *member, size_t offset, CornerAttribute attribute,
                          Error *error) {
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(Number));
    list_numbers(member, offset, numbers);
    guint each =
        numbers->len > attributes[attribute].most && numbers->len % 3 == 0 ? numbers->len / 3 : numbers->len;
    if (each == 0 || each < attributes[attribute].least || each > attributes[attribute].most)
        return fail(error, STATUS_USAGE, "the field '%s' has %u numbers, and a %s has %u; change its type",
                    member->field, numbers->len, attributes[attribute].name, attributes[attribute].least);
    for (guint i = 0; i < numbers->len; i++) {
        Number number = g_array_index(numbers, Number, i);
        bool is_byte_of_color = attribute == CORNER_COLOR && number.scalar == SCALAR_U8;
        if (attribute != CORNER_MATERIAL && !scalars[number.scalar].is_real && !is_byte_of_color)
            return fail(error, STATUS_USAGE, "the field '%s' holds integers; make it floats", member->field);
        CornerSlot slot = {number.offset, number.scalar, attribute,
                           search->counts[attribute] + (int)(i / each), (int)(i % each)};
        g_array_append_val(search->slots, slot);
    }
    search->counts[attribute] += (int)(numbers->len / each);
    return true;
}

static bool add_fields(Search *search, const Type *type, size_t offset, Error *error) {
    for (size_t at = 0; type->kind == TYPE_ARRAY && at < type->bytes; at += type[1].bytes)
        if (!add_fields(search, type + 1, offset + at, error)) return false;
    if (type->kind != TYPE_STRUCT) return true;
    FOR_EACH_FIELD (member, type) {
        if (member->is_alternative) continue;
        CornerAttribute attribute = attribute_named(member->field);
        if (type_wants_attributes(member)) {
            if (!add_fields(search, member, offset + member->offset, error)) return false;
        } else if (attribute == CORNER_KINDS) {
            note_unknown(search->unknown, member->field);
        } else if (!add_attribute(search, member, offset + member->offset, attribute, error)) {
            return false;
        }
    }
    return true;
}

GArray *corner_slots(const Type *type, bool *is_triangle, GString *unknown, Error *error) {
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(CornerSlot));
    Search search = {.slots = slots, .unknown = unknown};
    if (!add_fields(&search, type, 0, error)) return NULL;
    if (unknown->len && search.counts[CORNER_POSITION] == 0) {
        error_set(error, STATUS_USAGE,
                  "a mesh has nothing for %s; name the fields position, normal, uv, color or material",
                  unknown->str);
        return NULL;
    }
    *is_triangle = false;
    for (CornerAttribute attribute = 0; attribute < CORNER_KINDS; attribute++) {
        int count = search.counts[attribute];
        *is_triangle |= count == 3;
        if (count <= 1 || count == 3) continue;
        error_set(error, STATUS_USAGE,
                  "it has %d fields for the %s; give it one for a corner, or three for a triangle", count,
                  attributes[attribute].name);
        return NULL;
    }
    for (guint i = 0; *is_triangle && i < slots->len; i++) {
        CornerSlot *slot = &g_array_index(slots, CornerSlot, i);
        if (search.counts[slot->attribute] == 1) slot->corner = WHOLE_FACE;
    }
    return g_steal_pointer(&slots);
}
