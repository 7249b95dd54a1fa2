#include "source/guard.h"

#include <string.h>

// The X of a text that lies wholly inside "#ifndef X, #define X ... #endif", for g_free(); else NULL.
static char *guarding_macro(const char *text) {
    Lexer lexer = {.at = text};
    Token opening = lexer_next(&lexer);
    Token second = lexer_next(&lexer);
    if (opening.kind != TOKEN_DIRECTIVE || second.kind != TOKEN_DIRECTIVE) return NULL;
    g_auto(Directive) test = directive_parse(opening);
    g_auto(Directive) definition = directive_parse(second);
    definition.rest[strcspn(definition.rest, " \t")] = 0;
    if (!g_str_equal(test.keyword, "ifndef") || !g_str_equal(definition.keyword, "define") ||
        !g_str_equal(test.rest, definition.rest))
        return NULL;
    for (int open = 1; open > 0;) {
        Token token = lexer_next_directive(&lexer);
        if (token.kind == TOKEN_END) return NULL;
        g_auto(Directive) directive = directive_parse(token);
        Branch branch = directive_branch(&directive);
        if (branch == BRANCH_ELSE && open == 1) return NULL;
        open += (branch == BRANCH_IF) - (branch == BRANCH_END);
    }
    return lexer_next(&lexer).kind == TOKEN_END ? g_steal_pointer(&test.rest) : NULL;
}

static void free_guard(void *data) {
    Guard *guard = data;
    g_free(guard->macro);
    g_free(guard);
}

GHashTable *guards_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, free_guard);
}

Guard *guards_open(GHashTable *guards, const SourceFile *file, const char *text,
                   const Conditions *conditions) {
    Guard *guard = g_hash_table_lookup(guards, file);
    if (!guard) {
        guard = g_new0(Guard, 1);
        guard->macro = guarding_macro(text);
        guard->is_written = guard->macro != NULL;
        g_hash_table_insert(guards, (void *)file, guard);
    }
    guard->is_open = true;
    guard->region = conditions_unguarded_region(conditions);
    return guard;
}

bool guards_allow_skipping(GHashTable *guards, const SourceFile *file, const Conditions *conditions) {
    const Guard *guard = g_hash_table_lookup(guards, file);
    if (!guard) return false;
    if (guard->is_open) return true;
    if (!guard->macro || !conditions_are_within(conditions, guard->region)) return false;
    Token name = token_first(guard->macro);
    const Macro *change = macros_last_change(conditions->macros, name);
    bool was_ever_undefined = change && change->follows_undef;
    return !was_ever_undefined && !conditions_lack(conditions, name);
}
