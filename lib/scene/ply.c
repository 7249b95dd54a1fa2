#include "scene/ply.h"

#include "base/scalar.h"
#include "codec/cursor.h"

// One number, or a count and then so many.
typedef struct {
    bool is_list, holds_corners, holds_uvs;
    Scalar count_type, type;
} Property;

typedef struct {
    int64_t count;
    guint first_property, properties;
} Element;

typedef struct {
    Reading *reading;
    Cursor rest;
    bool is_text, is_big_endian;
    GArray *elements, *properties;
    bool is_in_faces;
    int64_t faces;
    GArray *face_uvs;
} Walk;

static bool fail_broken(const char *cause, Error *error) {
    return fail(error, STATUS_USAGE, "it cannot be read as PLY (%s); copy or export it again", cause);
}

// --- The header ---

static bool find_type(const char *name, Scalar *type) {
    static const struct {
        const char *name, *other_name;
        Scalar type;
    } types[] = {{"char", "int8", SCALAR_I8},      {"uchar", "uint8", SCALAR_U8},
                 {"short", "int16", SCALAR_I16},   {"ushort", "uint16", SCALAR_U16},
                 {"int", "int32", SCALAR_I32},     {"uint", "uint32", SCALAR_U32},
                 {"float", "float32", SCALAR_F32}, {"double", "float64", SCALAR_F64}};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        *type = types[i].type;
        if (g_str_equal(name, types[i].name) || g_str_equal(name, types[i].other_name)) return true;
    }
    return false;
}

// `words` are "TYPE NAME" or "list TYPE TYPE NAME".
static bool add_property(Walk *walk, char **words, Error *error) {
    Property property = {.is_list = g_strcmp0(words[0], "list") == 0};
    const guint last = property.is_list ? 3 : 1;
    if (walk->elements->len == 0 || g_strv_length(words) <= last ||
        !find_type(words[last - 1], &property.type) ||
        (property.is_list && !find_type(words[1], &property.count_type)))
        return fail_broken("its header has a property of no known type", error);
    if (walk->is_in_faces && walk->reading->options.detail > DETAIL_POSITIONS) {
        property.holds_uvs = property.is_list && g_str_equal(words[last], "texcoord");
        if (g_str_equal(words[last], "red"))
            reading_warn(walk->reading, "its faces' colours are left out; move them to the vertices");
    }
    property.holds_corners = walk->is_in_faces && g_str_has_prefix(words[last], "vertex_ind");
    g_array_append_val(walk->properties, property);
    g_array_index(walk->elements, Element, walk->elements->len - 1).properties++;
    return true;
}

static bool add_element(Walk *walk, const char *name, const char *count, Error *error) {
    Element element = {cursor_integer(&(Cursor){count, strchr(count, 0)}), walk->properties->len, 0};
    g_array_append_val(walk->elements, element);
    walk->is_in_faces = g_str_equal(name, "face") || g_str_equal(name, "tristrips");
    walk->faces += walk->is_in_faces ? MAX(element.count, 0) : 0;
    return (element.count <= 3 * (int64_t)SCENE_MAX_TRIANGLES && walk->faces <= SCENE_MAX_TRIANGLES) ||
           fail(error, STATUS_USAGE, "it has more than %d faces or %d vertices; simplify the mesh",
                SCENE_MAX_TRIANGLES, 3 * SCENE_MAX_TRIANGLES);
}

static bool read_header(Walk *walk, Error *error) {
    if (!cursor_take(&walk->rest, "ply") && !cursor_take(&walk->rest, "PLY"))
        return fail_broken("it does not start with the word ply", error);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", G_REGEX_RAW, 0, NULL);
    while (cursor_left(&walk->rest)) {
        const Cursor line = cursor_take_line(&walk->rest);
        g_autofree char *text = g_strstrip(g_strndup(line.at, cursor_left(&line)));
        if (g_str_equal(text, "end_header"))
            return walk->faces > 0 ||
                   fail(error, STATUS_USAGE, "it has only points; export a mesh with faces");
        g_auto(GStrv) words = g_regex_split(spaces, text, 0);
        if (g_strv_length(words) < 3) continue;
        if (g_str_equal(words[0], "format")) {
            walk->is_text = g_str_equal(words[1], "ascii");
            walk->is_big_endian = g_str_equal(words[1], "binary_big_endian");
        }
        if (g_str_equal(words[0], "element") && !add_element(walk, words[1], words[2], error)) return false;
        if (g_str_equal(words[0], "property") && !add_property(walk, words + 1, error)) return false;
    }
    return fail_broken("its header does not end", error);
}

// --- The elements ---

// `value` may be NULL, which is quicker.
static bool take_number(const Walk *walk, Cursor *from, Scalar type, double *value) {
    if (walk->is_text) {
        while (cursor_left(from) && g_ascii_isspace(*from->at)) from->at++;
        if (value) return cursor_real(from, value);
        const char *start = from->at;
        while (cursor_left(from) && !g_ascii_isspace(*from->at)) from->at++;
        return from->at > start;
    }
    const size_t bytes = scalars[type].bytes;
    if (cursor_left(from) < bytes) return false;
    if (value) {
        char in_order[sizeof(double)];
        for (size_t i = 0; i < bytes; i++) in_order[i] = from->at[walk->is_big_endian ? bytes - 1 - i : i];
        *value = (double)scalar_load(type, in_order);
    }
    from->at += bytes;
    return true;
}

static bool take_property(const Walk *walk, Cursor *from, const Property *property, Error *error) {
    double count = 1;
    bool is_whole = !property->is_list || take_number(walk, from, property->count_type, &count);
    if (is_whole && property->holds_corners && !(count >= 1)) return fail_broken("a face is empty", error);
    TexturePlace uv = {{0}};
    for (int64_t i = 0; is_whole && (double)i < count; i++) {
        double number = 0;
        is_whole = take_number(walk, from, property->type, property->holds_uvs ? &number : NULL);
        uv.xy[i % 2] = (float)number;
        if (property->holds_uvs && i % 2) g_array_append_val(walk->face_uvs, uv);
    }
    return is_whole ||
           fail_broken(cursor_left(&walk->rest) ? "a line has too few numbers" : "it ends early", error);
}

static bool take_elements(Walk *walk, const Element *element, Error *error) {
    for (int64_t i = 0; element->properties > 0 && i < element->count; i++) {
        Cursor line = {walk->rest.at, walk->rest.at};
        while (walk->is_text && !cursor_left(&line) && cursor_left(&walk->rest))
            line = cursor_take_line(&walk->rest);
        for (guint p = 0; p < element->properties; p++)
            if (!take_property(walk, walk->is_text ? &line : &walk->rest,
                               &g_array_index(walk->properties, Property, element->first_property + p),
                               error))
                return false;
    }
    return true;
}

// Assimp takes a first byte of 10 for the second half of a line break, unless it has had one of those.
static GBytes *with_long_line_break(GBytes *content, const char *body) {
    const Cursor whole = cursor_new(content);
    if (body[0] != '\n' || body[-2] == '\r') return g_bytes_ref(content);
    GString *file = g_string_append_c(g_string_new_len(whole.at, body - 1 - whole.at), '\r');
    return g_string_free_to_bytes(g_string_append_len(file, body - 1, whole.end - (body - 1)));
}

GBytes *ply_prepare(Reading *reading, GBytes *content, GArray *face_uvs, Error *error) {
    g_autoptr(GArray) elements = g_array_new(false, false, sizeof(Element));
    g_autoptr(GArray) properties = g_array_new(false, false, sizeof(Property));
    Walk walk = {reading, cursor_new(content), .elements = elements, .properties = properties,
                 .face_uvs = face_uvs};
    if (!read_header(&walk, error)) return NULL;
    const Cursor body = walk.rest;
    for (guint i = 0; i < elements->len; i++)
        if (!take_elements(&walk, &g_array_index(elements, Element, i), error)) return NULL;
    return walk.is_text || !cursor_left(&body) ? g_bytes_ref(content)
                                               : with_long_line_break(content, body.at);
}

bool ply_apply_face_uvs(Scene *scene, const GArray *face_uvs, Error *error) {
    if (face_uvs->len == 0) return true;
    if (face_uvs->len != scene->corners->len)
        return fail(error, STATUS_USAGE,
                    "its faces have texture coordinates, and are not all triangles; triangulate the mesh");
    g_array_append_vals(g_array_set_size(scene->uvs, 0), face_uvs->data, face_uvs->len);
    for (guint i = 0; i < face_uvs->len; i++) g_array_index(scene->corners, SceneCorner, i).uv = i;
    return true;
}
