#include "scene/ply.h"

#include "codec/cursor.h"
#include "scene/scene.h"

// Steps over the line, and returns it.
static Cursor take_line(Cursor *text) {
    Cursor line = {text->at, text->at};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r') line.end++;
    text->at = line.end;
    if (!cursor_take(text, "\r\n") && cursor_left(text)) text->at++;
    return line;
}

static int64_t count_lines(Cursor text) {
    int64_t count = 0;
    while (cursor_left(&text)) {
        Cursor line = take_line(&text);
        count += cursor_left(&line) > 0;
    }
    return count;
}

static bool fail_broken(const char *cause, Error *error) {
    return fail(error, STATUS_USAGE, "it cannot be read as PLY (%s); copy or export it again", cause);
}

bool ply_check(GBytes *content, Error *error) {
    Cursor text = cursor_new(content);
    if (!cursor_take(&text, "ply") && !cursor_take(&text, "PLY"))
        return fail_broken("it does not start with the word ply", error);
    bool is_text = false;
    int64_t faces = 0;
    int64_t elements = 0;
    for (Cursor line = take_line(&text); !cursor_take(&line, "end_header"); line = take_line(&text)) {
        if (!cursor_left(&text)) return fail_broken("its header does not end", error);
        is_text |= cursor_take(&line, "format ascii");
        if (!cursor_take(&line, "element ")) continue;
        bool is_face = cursor_take(&line, "face ") || cursor_take(&line, "tristrips ");
        while (cursor_left(&line) && !g_ascii_isdigit(*line.at)) line.at++;
        int64_t count = cursor_left(&line) ? cursor_integer(&line) : 0;
        faces += is_face ? count : 0;
        elements += count;
        if (elements > 4 * (int64_t)SCENE_MAX_TRIANGLES || faces > SCENE_MAX_TRIANGLES)
            return fail(error, STATUS_USAGE, "it has more than %d faces or %d vertices; simplify the mesh",
                        SCENE_MAX_TRIANGLES, 3 * SCENE_MAX_TRIANGLES);
    }
    if (faces == 0) return fail(error, STATUS_USAGE, "it has only points; export a mesh with faces");
    return elements <= (is_text ? count_lines(text) : (int64_t)cursor_left(&text)) ||
           fail_broken("it ends early", error);
}
