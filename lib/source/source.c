#include "source/source.h"

#include <stdlib.h>
#include <string.h>

static void free_file(void *data) {
    SourceFile *file = data;
    g_free(file->path);
    g_free(file->text);
    g_hash_table_unref(file->includes);
    g_free(file);
}

static void clear_pragma(void *pragma) {
    g_free(((Pragma *)pragma)->text);
}

Source *source_new(void) {
    Source *source = g_new(Source, 1);
    *source = (Source){
        .files = g_ptr_array_new_with_free_func(free_file),
        .text = g_string_new(NULL),
        .places = g_array_new(false, false, sizeof(Place)),
        .pragmas = g_array_new(false, false, sizeof(Pragma)),
        .problems = g_ptr_array_new_with_free_func(g_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .missing = g_ptr_array_new_with_free_func(g_free),
        .regions = g_array_new(false, false, sizeof(Region)),
        .segments = g_array_new(false, false, sizeof(Segment)),
        .defines = g_ptr_array_new_with_free_func(g_free),
        .log = g_string_new(NULL),
    };
    g_array_set_clear_func(source->pragmas, clear_pragma);
    return source;
}

void source_free(Source *source) {
    if (!source) return;
    g_ptr_array_unref(source->files);
    g_string_free(source->text, true);
    g_array_unref(source->places);
    g_array_unref(source->pragmas);
    g_ptr_array_unref(source->problems);
    g_ptr_array_unref(source->warnings);
    g_ptr_array_unref(source->missing);
    g_array_unref(source->regions);
    g_array_unref(source->segments);
    g_ptr_array_unref(source->defines);
    g_free(source->appendix);
    g_string_free(source->log, true);
    g_free(source);
}

static void take_join(Source *to, const Source *from) {
    to->text = from->text;
    to->places = from->places;
    to->regions = from->regions;
    to->segments = from->segments;
    to->defines = from->defines;
}

void source_swap_joins(Source *a, Source *b) {
    Source held = *a;
    take_join(a, b);
    take_join(b, &held);
}

// Compilers count CRLF and a lone CR as line ends too.
static char *with_unix_lines(char *text) {
    char *to = strchrnul(text, '\r');
    for (const char *from = to; *from; from++)
        if (from[0] != '\r' || from[1] != '\n') *to++ = (char)(*from == '\r' ? '\n' : *from);
    *to = 0;
    return text;
}

SourceFile *source_add_file(Source *source, const char *path, char *text) {
    SourceFile *file = g_new(SourceFile, 1);
    *file = (SourceFile){.path = g_strdup(path),
                         .text = with_unix_lines(text),
                         .includes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_ptr_array_add(source->files, file);
    return file;
}

const char *source_problem(const Source *source, const char *text) {
    const char *mark = strstr(text, SOURCE_PROBLEM);
    size_t index = mark ? strtoul(mark + strlen(SOURCE_PROBLEM), NULL, 10) : SIZE_MAX;
    return index < source->problems->len ? source->problems->pdata[index] : NULL;
}

Place source_place(const Source *source, int line) {
    if (line < 1 || (guint)line > source->places->len) return (Place){0};
    return g_array_index(source->places, Place, line - 1);
}

char *place_text(Place place) {
    const char *at = place.file->text;
    for (int line = 1; line < place.line && strchr(at, '\n'); line++) at = strchr(at, '\n') + 1;
    return g_strndup(at, strcspn(at, "\n"));
}
