#include "scene/obj.h"

#include "codec/cursor.h"
#include "image/convert.h"
#include "scene/polygon.h"
#include "scene/vectors.h"

#include <float.h>

#define MAX_VERTICES (3 * SCENE_MAX_TRIANGLES)

typedef struct {
    Cursor text;
    size_t line;
    Scene *scene;
    bool wants_attributes; // or else only positions and faces are read
    GArray *face;          // of SceneCorner

    GPtrArray *libraries, *names;
    GHashTable *numbers; // from each of those names to its place, plus 1
    char *next_name;     // of a material that no face has used since its usemtl
    uint32_t material;
} Parser;

static bool take_line_end(Parser *parser) {
    Cursor *text = &parser->text;
    bool is_end = cursor_take(text, "\n") || cursor_take(text, "\r\n") || cursor_take(text, "\r");
    parser->line += is_end;
    return is_end;
}

static bool at_line_end(const Cursor *text) {
    return text->at == text->end || *text->at == '\n' || *text->at == '\r';
}

static bool at_continuation(const Cursor *text) {
    return *text->at == '\\' && at_line_end(&(Cursor){text->at + 1, text->end});
}

// Returns an empty word at a comment and at the end of the line.
static Cursor next_word(Parser *parser) {
    Cursor *text = &parser->text;
    while (!at_line_end(text) && (g_ascii_isspace(*text->at) || at_continuation(text)))
        if (*text->at++ == '\\') take_line_end(parser);
    const char *start = text->at;
    while (text->at < text->end && !g_ascii_isspace(*text->at) && *text->at != '#' && !at_continuation(text))
        text->at++;
    return (Cursor){start, text->at};
}

static bool fail_at_word(Cursor word, const char *complaint, Error *error) {
    g_autofree char *start = g_strndup(word.at, MIN(cursor_left(&word), 40));
    g_autofree char *shown = g_strescape(start, NULL);
    return fail(error, STATUS_USAGE, "'%s' %s", shown, complaint);
}

// Reads up to `most` numbers, and counts them. Only the first `least` must be numbers.
static bool read_numbers(Parser *parser, float *numbers, int least, int most, int *count, Error *error) {
    for (*count = 0; *count < most; ++*count) {
        const Cursor word = next_word(parser);
        double value = 0;
        bool is_number = cursor_real(&(Cursor){word.at, word.end}, &value) && fabs(value) <= FLT_MAX;
        if (!is_number && *count >= least) return true;
        if (!cursor_left(&word))
            return fail(error, STATUS_USAGE, "a vertex has too few numbers; write v X Y Z");
        if (!is_number) return fail_at_word(word, "is not a finite number; write it like -1.5", error);
        numbers[*count] = (float)value;
    }
    return true;
}

static bool append(GArray *array, const void *element, Error *error) {
    if (array->len == MAX_VERTICES)
        return fail(error, STATUS_USAGE, "more than %d vertices; simplify the mesh", MAX_VERTICES);
    g_array_append_vals(array, element, 1);
    return true;
}

// An alpha of 0 marks these until finish_colors() makes them white.
static void fill_with_no_color(GArray *colors, guint count) {
    const VertexColor none = {{0}};
    while (colors->len < count) g_array_append_val(colors, none);
}

// A weight or an sRGB colour may follow the position.
static bool read_vertex(Parser *parser, Error *error) {
    Scene *scene = parser->scene;
    float numbers[6];
    int count = 0;
    if (!read_numbers(parser, numbers, 3, parser->wants_attributes ? 6 : 3, &count, error)) return false;
    if (count == 6) {
        VertexColor color = {{numbers[3], numbers[4], numbers[5], 1}};
        fill_with_no_color(scene->colors, scene->positions->len);
        g_array_append_val(scene->colors, color);
    }
    return append(scene->positions, numbers, error);
}

static bool read_uv(Parser *parser, Error *error) {
    TexturePlace uv = {{0}};
    return read_numbers(parser, uv.xy, 1, 2, &(int){0}, error) && append(parser->scene->uvs, &uv, error);
}

// Exporters write nan for a face without area. Such a normal counts as none.
static bool read_normal(Parser *parser, Error *error) {
    Vertex normal = {{0}};
    int count = 0;
    read_numbers(parser, normal.xyz, 0, 3, &count, error);
    vector_store(count == 3 ? vector_unit(vector_of(normal.xyz)) : (Vector){0}, normal.xyz);
    return append(parser->scene->normals, &normal, error);
}

// A negative number counts back from the latest element.
static bool read_index(Cursor word, Cursor *rest, const GArray *known, const char *what, uint32_t *index,
                       Error *error) {
    const bool counts_back = cursor_take(rest, "-");
    const int64_t number = cursor_integer(rest);
    if (number < 0 || (cursor_left(rest) && *rest->at != '/'))
        return fail_at_word(word, "is not a vertex number; write a face like f 1 2 3", error);
    if (number == 0 || number > known->len) {
        fail_at_word(word, "names no", error);
        error_append(error, " %s; the %u above this line are numbered from 1", what, known->len);
        return false;
    }
    *index = (uint32_t)(counts_back ? known->len - number : number - 1);
    return true;
}

static bool has_next_index(Cursor *rest) {
    return cursor_take(rest, "/") && cursor_left(rest) && *rest->at != '/';
}

// V, V/T, V//N or V/T/N.
static bool read_corner(Parser *parser, Cursor word, Error *error) {
    const Scene *scene = parser->scene;
    SceneCorner corner = {0, SCENE_NONE, SCENE_NONE};
    Cursor rest = word;
    if (!read_index(word, &rest, scene->positions, "vertex", &corner.position, error)) return false;
    if (parser->wants_attributes &&
        ((has_next_index(&rest) &&
          !read_index(word, &rest, scene->uvs, "texture coordinate", &corner.uv, error)) ||
         (has_next_index(&rest) &&
          !read_index(word, &rest, scene->normals, "normal", &corner.normal, error))))
        return false;
    g_array_append_val(parser->face, corner);
    return true;
}

static void settle_material(Parser *parser) {
    g_autofree char *name = g_steal_pointer(&parser->next_name);
    if (!name) return;
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(parser->numbers, name));
    parser->material = known ? known - 1 : parser->names->len;
    if (known) return;
    g_hash_table_insert(parser->numbers, name, GUINT_TO_POINTER(parser->material + 1));
    g_ptr_array_add(parser->names, g_steal_pointer(&name));
}

static bool read_face(Parser *parser, Error *error) {
    Scene *scene = parser->scene;
    GArray *face = g_array_set_size(parser->face, 0);
    for (Cursor word = next_word(parser); cursor_left(&word); word = next_word(parser)) {
        if (scene->corners->len / 3 + face->len > SCENE_MAX_TRIANGLES + 1)
            return fail(error, STATUS_USAGE, "more than %d triangles; simplify the mesh",
                        SCENE_MAX_TRIANGLES);
        if (!read_corner(parser, word, error)) return false;
    }
    if (face->len < 3)
        return fail(error, STATUS_USAGE, "a face has only %u corners; give it at least 3", face->len);
    settle_material(parser);
    for (guint i = 2; i < face->len; i++) g_array_append_val(scene->material_numbers, parser->material);
    return polygon_split(&g_array_index(scene->positions, Vertex, 0), &g_array_index(face, SceneCorner, 0),
                         face->len, scene->corners) ||
           fail(error, STATUS_USAGE,
                "a concave face has more than %d corners; triangulate the mesh when exporting it",
                POLYGON_MAX_CONCAVE_CORNERS);
}

// For g_free(). A name may hold spaces.
static char *rest_of_line(Parser *parser) {
    const char *start = parser->text.at;
    while (!at_line_end(&parser->text)) parser->text.at++;
    return g_strstrip(g_strndup(start, (size_t)(parser->text.at - start)));
}

static bool is_word(Cursor word, const char *text) {
    return cursor_take(&word, text) && !cursor_left(&word);
}

// Any other statement is skipped.
static bool read_statement(Parser *parser, Error *error) {
    const Cursor keyword = next_word(parser);
    if (is_word(keyword, "v")) return read_vertex(parser, error);
    if (is_word(keyword, "f")) return read_face(parser, error);
    if (!parser->wants_attributes) return true;
    if (is_word(keyword, "vt")) return read_uv(parser, error);
    if (is_word(keyword, "vn")) return read_normal(parser, error);
    if (is_word(keyword, "mtllib")) g_ptr_array_add(parser->libraries, rest_of_line(parser));
    if (is_word(keyword, "usemtl")) {
        g_free(parser->next_name);
        parser->next_name = rest_of_line(parser);
    }
    return true;
}

static bool read_lines(Parser *parser, const char *path, Error *error) {
    cursor_take(&parser->text, "\xef\xbb\xbf");
    do {
        if (!read_statement(parser, error)) return fail_in(error, "%s:%zu", path, parser->line);
        while (!at_line_end(&parser->text)) parser->text.at++;
    } while (take_line_end(parser));
    return parser->scene->corners->len > 0 ||
           fail(error, STATUS_USAGE,
                "%s: it has no faces (lines that start with f); export a polygon mesh as OBJ", path);
}

// Most exporters write colours from 0 to 1, and some from 0 to 255.
static void finish_colors(Reading *reading) {
    GArray *colors = reading->scene->colors;
    fill_with_no_color(colors, reading->scene->positions->len);
    float white = 1;
    for (guint i = 0; i < colors->len; i++)
        for (int c = 0; c < 3; c++)
            if (g_array_index(colors, VertexColor, i).rgba[c] >= 2) white = UINT8_MAX;
    if (white > 1) reading_warn(reading, "its colours go beyond 1, so 255 is taken for white");
    for (guint i = 0; i < colors->len; i++) {
        float *rgba = g_array_index(colors, VertexColor, i).rgba;
        for (int c = 0; c < 3; c++) rgba[c] = rgba[3] > 0 ? srgb_to_linear(rgba[c] / white) : 1;
        rgba[3] = 1;
    }
}

bool obj_read(Reading *reading, GBytes *content, GPtrArray *libraries, GPtrArray *names, Error *error) {
    Scene *scene = reading->scene;
    const Cursor text = cursor_new(content);
    if (memchr(text.at, 0, MIN(cursor_left(&text), 4096)))
        return fail(error, STATUS_USAGE,
                    "%s: this is UTF-16 or a binary file, not OBJ text; save it as UTF-8", reading->path);
    g_autoptr(GArray) face = g_array_new(false, false, sizeof(SceneCorner));
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    Parser parser = {text,         1,         scene, reading->options.detail > DETAIL_POSITIONS,
                     face,         libraries, names, numbers,
                     g_strdup(""), 0};
    bool ok = read_lines(&parser, reading->path, error);
    g_free(parser.next_name);
    if (scene->colors->len > 0) finish_colors(reading);
    return ok;
}
