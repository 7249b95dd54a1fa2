// diagnostics_of_late_failure(): explains the failures that are known, and passes on the rest without the
// chatter.
#include "source/diagnostics.h"

#include "source/lexer.h"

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
static Token find_kernel_without_arguments(const char *source) {
    Lexer lexer = {.at = source};
    bool is_kernel = false;
    Token previous = {0};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
         previous = token, token = lexer_next(&lexer)) {
        is_kernel =
            token_is(token, "kernel") || token_is(token, "__kernel") || (is_kernel && !token_is(token, "{"));
        if (!is_kernel || !token_is(previous, "void") || token.kind != TOKEN_NAME) continue;
        Lexer ahead = lexer;
        if (!token_is(lexer_next(&ahead), "(")) continue;
        Token inside = lexer_next(&ahead);
        if (token_is(token_is(inside, "void") ? lexer_next(&ahead) : inside, ")")) return token;
    }
    return (Token){0};
}

// NVIDIA's assembler stops at such a kernel, with a syntax error in code that the user never sees.
static bool explain_empty_arguments(GString *text, const char *log, const Source *source) {
    if (!strstr(log, "ptxas") || !strstr(log, "Parsing error near '}'")) return false;
    Token name = find_kernel_without_arguments(source->text->str);
    if (name.kind == TOKEN_END) return false;
    int line = 1;
    const char *line_start = source->text->str;
    for (const char *at = line_start; at < name.start; at++) {
        line += *at == '\n';
        if (*at == '\n') line_start = at + 1;
    }
    g_autofree char *message = g_strdup_printf("kernel %.*s has no arguments, which NVIDIA's driver cannot "
                                               "build; give it one, such as 'int frame', or remove it",
                                               name.length, name.start);
    diagnostic_append(text, source, source_place(source, line), (int)(name.start - line_start) + 1, "error",
                      message);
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
