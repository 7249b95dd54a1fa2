// diagnostics_of_late_failure(): explains the failures that are known, and passes on the rest without the
// chatter.
#include "source/diagnostics.h"

#include "source/outline.h"

#include <string.h>

// PoCL keeps its optimiser's remarks from one build to the next, and NVIDIA warns of noinline in every
// kernel.
static char *without_chatter(const char *log) {
    g_autoptr(GRegex) chatter = g_regex_new("^<unknown>:0:0: |overriding noinline", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(log, "\n", 0);
    GString *kept = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && !g_regex_match(chatter, *line, 0, NULL))
            g_string_append_printf(kept, "%s%s", kept->len ? "\n" : "", *line);
    return g_string_free(kept, false);
}

// The name in `kernel void NAME(void)`; a TOKEN_END if there is none.
static Token find_kernel_without_arguments(const Outline *outline) {
    bool is_kernel = false;
    for (guint at = 0; at < outline_length(outline); at++) {
        Token token = outline_token(outline, at);
        is_kernel =
            token_is(token, "kernel") || token_is(token, "__kernel") || (is_kernel && !token_is(token, "{"));
        if (!is_kernel || !outline_functions(outline, token) ||
            !token_is(outline_token(outline, at + 1), "("))
            continue;
        guint inside = token_is(outline_token(outline, at + 2), "void") ? at + 3 : at + 2;
        if (token_is(outline_token(outline, inside), ")")) return token;
    }
    return (Token){0};
}

int diagnostic_column(Token name, Place place) {
    g_autofree char *line = place_text(place);
    Lexer lexer = {.at = line, .in_line = true};
    for (Token token = lexer_next_whole(&lexer); token.kind != TOKEN_END; token = lexer_next_whole(&lexer))
        if (token.length == name.length && memcmp(token.start, name.start, (size_t)name.length) == 0)
            return (int)(token.start - line) + 1;
    return 1;
}

// NVIDIA's assembler stops at such a kernel, with a syntax error in code that the user never sees.
static bool explain_empty_arguments(GString *text, const char *log, const Source *source) {
    if (!strstr(log, "ptxas") || !strstr(log, "Parsing error near '}'")) return false;
    Error ignored;
    g_autoptr(Outline) outline = outline_new(source, NULL, &ignored);
    Token name = outline ? find_kernel_without_arguments(outline) : (Token){0};
    if (name.kind == TOKEN_END) return false;
    Place place = source_place(source, name.line);
    g_autofree char *message = g_strdup_printf("kernel %.*s has no arguments, which NVIDIA's driver cannot "
                                               "build; give it one, such as 'int frame', or remove it",
                                               name.length, name.start);
    diagnostic_append(text, source, place, place.file ? diagnostic_column(name, place) : 0, "error", message);
    return true;
}

void diagnostics_of_late_failure(GString *text, const char *log, const Source *source) {
    if (explain_empty_arguments(text, log, source)) return;
    g_autofree char *said = without_chatter(log);
    const char *cure = strstr(said, "too much shared data")
                           ? "\nthat is local memory; make the kernel's local arrays smaller"
                           : "";
    g_autofree char *message = g_strconcat(*said ? said : "the driver gives no reason", cure, NULL);
    diagnostic_append(text, source, (Place){0}, 0, "error", message);
}
