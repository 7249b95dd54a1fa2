#include "source/code.h"

#include "source/expander.h"
#include "source/regions.h"

#include <string.h>

#define TEXT_BLOCK_BYTES 4096
// Room for the tokens is reserved at once, because growing the array touches twice the pages.
#define USUAL_BYTES_PER_TOKEN 3
#define MAX_RESERVED_TOKENS (1 << 18)

typedef struct {
    const Source *source;
    const bool *compiled; // for each region
    Macros *macros;
    GStringChunk *texts;
    Lexer lexer;
    guint next_segment;
    int line;
    const char *line_end;
} Reader;

static const char *segment_start(const Reader *reader, guint index) {
    const Source *source = reader->source;
    if (index == source->segments->len) return source->text->str + source->text->len;
    return source->text->str + g_array_index(source->segments, Segment, index).start;
}

// Moves to the start of the next segment that is compiled.
static void enter_next_segment(Reader *reader) {
    const GArray *segments = reader->source->segments;
    guint index = reader->next_segment;
    while (index < segments->len && !reader->compiled[g_array_index(segments, Segment, index).region])
        index++;
    reader->lexer = (Lexer){.at = segment_start(reader, index)};
    reader->next_segment = MIN(index + 1, segments->len);
}

static const char *after_splices(const char *at) {
    while (at[0] == '\\' && at[1] == '\n') at += 2;
    return at;
}

// A token may go on after a backslash at the end of its line.
static Token across_splices(Reader *reader, Token token) {
    const size_t longest_rest = 256; // keeps the cost linear
    g_autoptr(GString) letters = g_string_new(NULL);
    size_t most = (size_t)token.length + longest_rest;
    for (const char *at = token.start; *at && *at != '\n' && letters->len < most; at = after_splices(at + 1))
        g_string_append_c(letters, *at);
    Token whole = token_first(letters->str);
    if (whole.start != letters->str || whole.length <= token.length) return token;
    reader->lexer.at = token.start;
    for (int i = 0; i < whole.length; i++) reader->lexer.at = after_splices(reader->lexer.at) + 1;
    token.kind = whole.kind;
    token.length = whole.length;
    token.start = g_string_chunk_insert_len(reader->texts, whole.start, whole.length);
    return token;
}

static void read_compiled_token(Reader *reader, Token *token) {
    *token = lexer_next_whole(&reader->lexer);
    while (token->kind != TOKEN_END && token->start >= segment_start(reader, reader->next_segment)) {
        enter_next_segment(reader);
        *token = lexer_next_whole(&reader->lexer);
    }
    for (; reader->line_end < token->start; reader->line++)
        reader->line_end = strchrnul(reader->line_end + 1, '\n');
    token->line = reader->line;
}

// No compiler sees a shader's directives, so #error and those that are misspelt must be passed on.
static bool is_fault_in_glsl(const Directive *directive) {
    static const char *const harmless[] = {"define", "undef", "pragma", "version", "extension", "", NULL};
    return directive_branch(directive) == BRANCH_NONE && !g_strv_contains(harmless, directive->keyword);
}

// Returns whether it is passed on.
static bool follow_directive(Reader *reader, Token token) {
    g_auto(Directive) directive = directive_parse(token);
    macros_follow(reader->macros, &directive);
    return reader->source->is_glsl ? is_fault_in_glsl(&directive) : g_str_equal(directive.keyword, "pragma");
}

static void read_token(void *context, Token *token) {
    Reader *reader = context;
    read_compiled_token(reader, token);
    if (token->kind == TOKEN_DIRECTIVE) {
        bool is_kept = follow_directive(reader, *token);
        // Any other is passed on empty: it still parts a macro's name from a parenthesis.
        if (!is_kept) token->length = 0;
    } else if (after_splices(reader->lexer.at) != reader->lexer.at && token->kind != TOKEN_STRING) {
        *token = across_splices(reader, *token);
    }
}

static void add_pragma(Code *code, const GString *text, int line) {
    Token pragma = {.kind = TOKEN_DIRECTIVE,
                    .start = g_string_chunk_insert(code->texts, text->str),
                    .length = (int)text->len,
                    .line = line};
    g_array_append_val(code->tokens, pragma);
}

// Clang expands macros in `#pragma pack`, and not in `#pragma OPENCL`.
static void add_directive(Code *code, const Expander *outer, Token token) {
    if (token.length == 0) return;
    g_auto(Directive) directive = directive_parse(token);
    g_autoptr(GString) text = g_string_append(g_string_new("#"), directive.keyword);
    Lexer lexer = {.at = directive.rest, .in_line = true};
    g_auto(Expander) expander = {.macros = outer->macros,
                                 .texts = outer->texts,
                                 .read = read_from_lexer,
                                 .context = &lexer,
                                 .work_left = outer->work_left};
    Token word = lexer_next_whole(&lexer);
    bool expands = token_is(word, "pack");
    while (word.kind != TOKEN_END) {
        g_string_append_len(g_string_append_c(text, ' '), word.start, word.length);
        if (expands)
            expander_next(&expander, &word);
        else
            word = lexer_next_whole(&lexer);
    }
    add_pragma(code, text, token.line);
}

// `_Pragma` is followed by a string in parentheses.
static void add_pragma_operator(Code *code, Expander *expander, Token token) {
    g_autoptr(GString) text = g_string_new("_Pragma");
    Token part;
    for (int i = 0; i < 3 && expander_next(expander, &part); i++)
        g_string_append_len(text, part.start, part.length);
    add_pragma(code, text, token.line);
}

bool code_read(Code *code, const Source *source, const GArray *mispredicted, Error *error) {
    GStringChunk *texts = g_string_chunk_new(TEXT_BLOCK_BYTES);
    Macros *macros = macros_new(texts);
    guint reserved = (guint)MIN(source->text->len / USUAL_BYTES_PER_TOKEN, MAX_RESERVED_TOKENS);
    *code = (Code){g_array_sized_new(false, false, sizeof(Token), reserved), macros, texts};
    g_autofree bool *compiled = regions_compiled(source, mispredicted);
    for (guint i = 0; i < source->defines->len; i++) macros_define_option(macros, source->defines->pdata[i]);
    Reader reader = {.source = source,
                     .compiled = compiled,
                     .macros = macros,
                     .texts = code->texts,
                     .lexer = {.at = source->text->str},
                     .line = 1,
                     .line_end = strchrnul(source->text->str, '\n')};
    size_t work_left = EXPANDER_MAX_WORK + EXPANDER_WORK_PER_BYTE * source->text->len;
    g_auto(Expander) expander = {.macros = macros,
                                 .texts = code->texts,
                                 .read = read_token,
                                 .context = &reader,
                                 .work_left = &work_left,
                                 .leaves_line_macro = source->is_glsl};
    for (Token token; expander_next(&expander, &token);) {
        if (token.kind == TOKEN_DIRECTIVE)
            add_directive(code, &expander, token);
        else if (token_is(token, "_Pragma"))
            add_pragma_operator(code, &expander, token);
        else
            g_array_append_val(code->tokens, token);
    }
    if (expander_check(&expander, error)) return true;
    Place place = source_place(source, MAX(expander.line, 1));
    return fail_in(error, "%s:%d", place.file->path, place.line);
}

void code_clear(Code *code) {
    g_clear_pointer(&code->tokens, g_array_unref);
    g_clear_pointer(&code->macros, macros_free);
    g_clear_pointer(&code->texts, g_string_chunk_free);
}
