// Wavefront OBJ. Only positions (v) and faces (f) matter; every other statement is skipped.
#include "codec/array.h"
#include "codec/cursor.h"
#include "codec/polygon.h"

#include <float.h>
#include <math.h>

#define MAX_TRIANGLES 100000000
#define MAX_VERTICES (3 * MAX_TRIANGLES)

typedef struct {
    Cursor text;
    size_t line;
    GArray *vertices, *face, *triangles; // all of Vertex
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

// A weight or a colour may follow the position.
static bool read_vertex(Parser *parser, Error *error) {
    Vertex vertex;
    for (int i = 0; i < 3; i++) {
        const Cursor word = next_word(parser);
        double value = 0;
        if (!cursor_left(&word))
            return fail(error, STATUS_USAGE, "a vertex has too few numbers; write v X Y Z");
        if (!cursor_real(&(Cursor){word.at, word.end}, &value) || !(fabs(value) <= FLT_MAX))
            return fail_at_word(word, "is not a finite number; write it like -1.5", error);
        vertex.xyz[i] = (float)value;
    }
    if (parser->vertices->len == MAX_VERTICES)
        return fail(error, STATUS_USAGE, "more than %d vertices; simplify the mesh", MAX_VERTICES);
    g_array_append_val(parser->vertices, vertex);
    return true;
}

// V, V/T, V//N or V/T/N. A negative number counts back from the latest vertex.
static bool read_corner(Parser *parser, Cursor word, Error *error) {
    const int64_t known = parser->vertices->len;
    Cursor rest = word;
    const bool counts_back = cursor_take(&rest, "-");
    const int64_t number = cursor_integer(&rest);
    if (number < 0 || (cursor_left(&rest) && *rest.at != '/'))
        return fail_at_word(word, "is not a vertex number; write a face like f 1 2 3", error);
    if (number == 0 || number > known) {
        fail_at_word(word, "names no vertex", error);
        error_append(error, "; the %u above this line are numbered from 1", parser->vertices->len);
        return false;
    }
    g_array_append_val(parser->face,
                       g_array_index(parser->vertices, Vertex, counts_back ? known - number : number - 1));
    return true;
}

static bool read_face(Parser *parser, Error *error) {
    GArray *face = g_array_set_size(parser->face, 0);
    for (Cursor word = next_word(parser); cursor_left(&word); word = next_word(parser)) {
        if (parser->triangles->len / 3 + face->len > MAX_TRIANGLES + 1)
            return fail(error, STATUS_USAGE, "more than %d triangles; simplify the mesh", MAX_TRIANGLES);
        if (!read_corner(parser, word, error)) return false;
    }
    if (face->len < 3)
        return fail(error, STATUS_USAGE, "a face has only %u corners; give it at least 3", face->len);
    return polygon_split(&g_array_index(face, Vertex, 0), face->len, parser->triangles) ||
           fail(error, STATUS_USAGE,
                "a concave face has more than %d corners; triangulate the mesh when exporting it",
                POLYGON_MAX_CONCAVE_CORNERS);
}

static bool read_statement(Parser *parser, Error *error) {
    const Cursor keyword = next_word(parser);
    const bool is_letter = cursor_left(&keyword) == 1;
    if (is_letter && *keyword.at == 'v' && !read_vertex(parser, error)) return false;
    if (is_letter && *keyword.at == 'f' && !read_face(parser, error)) return false;
    while (!at_line_end(&parser->text)) parser->text.at++;
    return true;
}

bool array_from_obj(GBytes *content, const char *name, Array *array, Error *error) {
    *array = (Array){0};
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GArray) face = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(Vertex));
    Parser parser = {cursor_new(content), 1, vertices, face, triangles};
    if (memchr(parser.text.at, 0, MIN(cursor_left(&parser.text), 4096)))
        return fail(error, STATUS_USAGE,
                    "%s: this is UTF-16 or a binary file, not OBJ text; save it as UTF-8", name);
    cursor_take(&parser.text, "\xef\xbb\xbf");
    do {
        if (!read_statement(&parser, error)) return fail_in(error, "%s:%zu", name, parser.line);
    } while (take_line_end(&parser));
    if (triangles->len == 0)
        return fail(error, STATUS_USAGE,
                    "%s: it has no faces (lines that start with f); export a polygon mesh as OBJ", name);

    *array = (Array){
        .type = SCALAR_F32, .rank = 2, .shape = {triangles->len, 3}, .count = (size_t)triangles->len * 3};
    array->data = g_bytes_new_take(g_array_steal(triangles, NULL), array->count * sizeof(float));
    return true;
}
