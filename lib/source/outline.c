#include "source/outline.h"

#include <string.h>

// Both branches of an #if may open the same brace, so each starts from the depth before the #if.
typedef struct {
    int region, braces;
} OpenBranch;

typedef struct {
    Outline *outline;
    GArray *branches;
    GArray *macro_regions; // of int, one for each of the outline's macro_texts
    int region, braces, parentheses;
    guint declaration; // the first token of the present top-level declaration
    GArray *names;     // of Token: those of its names that a parenthesis follows
} Scan;

Token outline_token(const Outline *outline, guint index) {
    return index < outline->tokens->len ? g_array_index(outline->tokens, Token, index) : (Token){0};
}

guint outline_skip_brackets(const Outline *outline, guint index) {
    int open = 0;
    do {
        Token token = outline_token(outline, index);
        if (token.kind == TOKEN_END) break;
        if (token.kind == TOKEN_MARK) open += !!strchr("([{", *token.start) - !!strchr(")]}", *token.start);
        index++;
    } while (open > 0);
    return index;
}

static TokenSpan last_definition(const Outline *outline, Token name) {
    g_autofree char *text = token_text(name);
    const GArray *spans = g_hash_table_lookup(outline->definitions, text);
    return spans ? g_array_index(spans, TokenSpan, spans->len - 1) : (TokenSpan){0};
}

bool outline_is_macro(const Outline *outline, Token name) {
    return last_definition(outline, name).is_macro;
}

bool outline_is_decoration(const Outline *outline, Token name) {
    TokenSpan span = last_definition(outline, name);
    if (!span.is_macro || span.takes_arguments) return false;
    Token first = outline_token(outline, span.first);
    return span.first == span.end || (span.end - span.first == 1 && token_is_qualifier(first)) ||
           (first.kind == TOKEN_NAME && token_is(outline_token(outline, span.first + 1), "("));
}

static void define(Outline *outline, Token name, TokenSpan span) {
    g_autofree char *text = token_text(name);
    GArray *spans = g_hash_table_lookup(outline->definitions, text);
    if (!spans) {
        spans = g_array_new(false, false, sizeof(TokenSpan));
        g_hash_table_insert(outline->definitions, g_steal_pointer(&text), spans);
    }
    g_array_append_val(spans, span);
}

static void scan_directive(Scan *scan, Token token) {
    g_auto(Directive) directive = directive_parse(token);
    if (g_str_equal(directive.keyword, "define")) {
        g_ptr_array_add(scan->outline->macro_texts, g_steal_pointer(&directive.rest));
        g_array_append_val(scan->macro_regions, scan->region);
    }
    Branch branch = directive_branch(&directive);
    if (branch == BRANCH_IF)
        g_array_append_vals(scan->branches, &(OpenBranch){scan->region, scan->braces}, 1);
    if (branch == BRANCH_NONE || scan->branches->len == 0) return;
    OpenBranch outer = g_array_index(scan->branches, OpenBranch, scan->branches->len - 1);
    if (branch == BRANCH_END) {
        scan->region = outer.region;
        g_array_set_size(scan->branches, scan->branches->len - 1);
        return;
    }
    scan->braces = outer.braces;
    scan->region = (int)scan->outline->region_starts->len;
    size_t start = (size_t)(token.start + token.length - scan->outline->text);
    g_array_append_val(scan->outline->region_starts, start);
}

// Every name before a parenthesis counts as the function's, which covers attributes and macros around it.
static void scan_code(Scan *scan, Token token) {
    GArray *tokens = scan->outline->tokens;
    Token previous = outline_token(scan->outline, tokens->len - 1);
    token.region = scan->region;
    g_array_append_val(tokens, token);
    if (scan->braces == 0 && token_is(token, "(") && scan->parentheses++ == 0 &&
        previous.kind == TOKEN_NAME && !token_is(previous, "__attribute__"))
        g_array_append_val(scan->names, previous);
    if (scan->braces == 0 && token_is(token, ")") && scan->parentheses > 0) scan->parentheses--;
    if (token_is(token, "{")) scan->braces++;
    bool closes = token_is(token, "}") && scan->braces > 0 && --scan->braces == 0;
    if (!closes && (scan->braces > 0 || !token_is(token, ";"))) return;
    for (guint i = 0; closes && i < scan->names->len; i++)
        define(scan->outline, g_array_index(scan->names, Token, i),
               (TokenSpan){.first = scan->declaration, .end = tokens->len});
    g_array_set_size(scan->names, 0);
    scan->declaration = tokens->len;
    scan->parentheses = 0;
}

static void add_macro(Outline *outline, const char *definition, int region) {
    Lexer lexer = {.at = definition, .in_line = true};
    Token name = lexer_next(&lexer);
    guint first = outline->tokens->len;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        token.region = region;
        g_array_append_val(outline->tokens, token);
    }
    g_array_set_size(outline->tokens, outline->tokens->len + 1);
    define(outline, name, (TokenSpan){first, outline->tokens->len - 1, true, name.start[name.length] == '('});
}

Outline *outline_new(const char *text) {
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){
        .text = text,
        .tokens = g_array_new(false, true, sizeof(Token)),
        .definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        .region_starts = g_array_set_size(g_array_new(false, true, sizeof(size_t)), 1),
        .macro_texts = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GArray) branches = g_array_new(false, false, sizeof(OpenBranch));
    g_autoptr(GArray) names = g_array_new(false, false, sizeof(Token));
    g_autoptr(GArray) macro_regions = g_array_new(false, false, sizeof(int));
    Scan scan = {.outline = outline, .macro_regions = macro_regions, .branches = branches, .names = names};
    Lexer lexer = {.at = text};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_DIRECTIVE)
            scan_directive(&scan, token);
        else
            scan_code(&scan, token);
    }
    g_array_set_size(outline->tokens, outline->tokens->len + 1);
    for (guint i = 0; i < outline->macro_texts->len; i++)
        add_macro(outline, outline->macro_texts->pdata[i], g_array_index(macro_regions, int, i));
    return outline;
}

void outline_free(Outline *outline) {
    if (!outline) return;
    g_array_unref(outline->tokens);
    g_hash_table_unref(outline->definitions);
    g_array_unref(outline->region_starts);
    g_ptr_array_unref(outline->macro_texts);
    g_free(outline);
}
