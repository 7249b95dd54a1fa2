#include "source/excerpt.h"

typedef struct {
    const Outline *outline;
    GHashTable *declarers; // Token -> GArray of the indices of the declarations that may declare that name
    bool *is_needed;       // for each declaration
    GArray *waiting;       // the indices of those whose own needs are not known yet
} Search;

static TokenSpan declaration_at(const Outline *outline, guint index) {
    return g_array_index(outline->declarations, TokenSpan, index);
}

static void add_declarer(Search *search, guint name, guint declaration) {
    Token *key = outline_key(search->outline, name);
    GArray *indices = g_hash_table_lookup(search->declarers, key);
    if (!indices) {
        indices = g_array_new(false, false, sizeof(guint));
        g_hash_table_insert(search->declarers, key, indices);
    }
    g_array_append_val(indices, declaration);
}

static bool ends_declarator(Token token) {
    return token_is_mark(token, ";,[") || token_is(token, "=") || token_is_attribute(token);
}

// Finds typedefs, variables, tags and the names in enums.
static void find_declared_names(Search *search, guint declaration) {
    TokenSpan span = declaration_at(search->outline, declaration);
    int open = 0;
    bool is_in_enum = false;
    for (guint at = span.first; at < span.end; at++) {
        Token token = outline_token(search->outline, at);
        open += token_is_mark(token, "([{") - token_is_mark(token, ")]}");
        is_in_enum = token_is(token, "enum") || (is_in_enum && !token_is_mark(token, ";}"));
        if (token.kind != TOKEN_NAME || token_is_tag_keyword(token)) continue;
        Token next = outline_token(search->outline, at + 1);
        bool is_enumerator = is_in_enum && token_is_mark(outline_token(search->outline, at - 1), "{,");
        if (is_enumerator || token_is(next, "{") || (open == 0 && ends_declarator(next)))
            add_declarer(search, at, declaration);
    }
}

static void need_name(Search *search, Token name) {
    const GArray *indices = g_hash_table_lookup(search->declarers, &name);
    if (!indices) return;
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        if (!search->is_needed[index]) g_array_append_val(search->waiting, index);
        search->is_needed[index] = true;
    }
    g_hash_table_remove(search->declarers, &name);
}

// A field's name is left out: it may also be that of a constant, whose value the types do not depend on.
static void need_names_in(Search *search, TokenSpan span) {
    int open = 0;
    bool is_in_value = false;
    for (guint at = span.first; at < span.end; at++) {
        Token token = outline_token(search->outline, at);
        open += token_is_mark(token, "([") - token_is_mark(token, ")]");
        is_in_value = token_is(token, "=") || (is_in_value && !token_is(token, ";"));
        bool is_declared =
            open == 0 && !is_in_value && token_is_mark(outline_token(search->outline, at + 1), ";,[");
        if (token.kind == TOKEN_NAME && !is_declared) need_name(search, token);
    }
}

// Copies the pragmas up to this token that bear on types.
static void append_pragmas(GString *text, const Outline *outline, guint *next, guint token) {
    for (; *next < outline->pragmas->len; ++*next) {
        OutlinePragma pragma = g_array_index(outline->pragmas, OutlinePragma, *next);
        if (pragma.before > token) break;
        const char *const words[] = {"pack", "align", "ms_struct", "EXTENSION"};
        bool matters = false;
        for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
            matters |= g_strstr_len(pragma.text.start, pragma.text.length, words[i]) != NULL;
        if (matters) g_string_append_printf(text, "\n%.*s\n", pragma.text.length, pragma.text.start);
    }
}

static char *text_of_needed(const Search *search) {
    const Outline *outline = search->outline;
    GString *text = g_string_new(NULL);
    guint next_pragma = 0;
    for (guint i = 0; i < outline->declarations->len; i++) {
        if (!search->is_needed[i]) continue;
        TokenSpan span = declaration_at(outline, i);
        for (guint at = span.first; at < span.end; at++) {
            append_pragmas(text, outline, &next_pragma, at);
            Token token = outline_token(outline, at);
            g_string_append_len(text, token.start, token.length);
            g_string_append_c(text, at + 1 < span.end ? ' ' : '\n');
        }
    }
    return g_string_free(text, false);
}

char *excerpt_for_types(const Outline *outline, const GPtrArray *names) {
    g_autoptr(GHashTable) declarers = token_table_new((GDestroyNotify)g_array_unref);
    g_autofree bool *is_needed = g_new0(bool, outline->declarations->len + 1);
    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(guint));
    Search search = {outline, declarers, is_needed, waiting};
    for (guint i = 0; i < outline->declarations->len; i++) find_declared_names(&search, i);
    for (guint i = 0; i < names->len; i++) {
        Lexer lexer = {.at = names->pdata[i], .in_line = true};
        for (Token word = lexer_next_whole(&lexer); word.kind != TOKEN_END; word = lexer_next_whole(&lexer))
            need_name(&search, word);
    }
    for (guint i = 0; i < waiting->len; i++)
        need_names_in(&search, declaration_at(outline, g_array_index(waiting, guint, i)));
    return text_of_needed(&search);
}
