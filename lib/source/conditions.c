#include "source/conditions.h"

#include <string.h>

typedef struct {
    Truth outer;   // of the text around the #if
    Truth earlier; // that one of its earlier branches was taken
    Truth present;
} Level;

Conditions conditions_new(void) {
    return (Conditions){g_array_new(false, false, sizeof(Level)),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void conditions_clear(Conditions *conditions) {
    g_array_unref(conditions->levels);
    g_hash_table_unref(conditions->macros);
}

Truth conditions_truth(const Conditions *conditions) {
    const GArray *levels = conditions->levels;
    return levels->len ? g_array_index(levels, Level, levels->len - 1).present : TRUTH_YES;
}

void conditions_define(Conditions *conditions, const char *definition) {
    Truth truth = conditions_truth(conditions);
    size_t length = strcspn(definition, " \t=(");
    const char *value = definition[length] ? definition + length + strspn(definition + length, " \t=") : "1";
    if (truth != TRUTH_NO)
        g_hash_table_insert(conditions->macros, g_strndup(definition, length),
                            truth == TRUTH_YES ? g_strdup(value) : NULL);
}

static Truth negated(Truth truth) {
    return TRUTH_YES - truth;
}

static Truth number_truth(const char *text) {
    if (!*text || text[strspn(text, G_CSET_DIGITS)]) return TRUTH_UNSURE;
    return text[strspn(text, "0")] ? TRUTH_YES : TRUTH_NO;
}

static Truth macro_truth(const Conditions *conditions, Token token, bool asks_value) {
    g_autofree char *name = token_text(token);
    void *value = NULL;
    if (g_hash_table_lookup_extended(conditions->macros, name, NULL, &value)) {
        if (!value) return TRUTH_UNSURE;
        return asks_value ? number_truth(value) : TRUTH_YES;
    }
    bool may_be_the_drivers = *name == '_' || g_ascii_strncasecmp(name, "cl_", 3) == 0;
    return may_be_the_drivers ? TRUTH_UNSURE : TRUTH_NO;
}

// Knows a number, a macro and "defined" of one, each with an optional "!".
static Truth test(const Conditions *conditions, const Directive *directive) {
    if (g_str_equal(directive->keyword, "else")) return TRUTH_YES;
    bool is_negated = g_str_has_suffix(directive->keyword, "ndef");
    bool asks_value = !g_str_has_suffix(directive->keyword, "def");
    Lexer lexer = {.at = directive->rest, .in_line = true};
    Token token = lexer_next(&lexer);
    for (; token_is(token, "!") || token_is(token, "(") || token_is(token, "defined");
         token = lexer_next(&lexer)) {
        is_negated ^= token_is(token, "!");
        asks_value &= !token_is(token, "defined");
    }
    if (token.kind == TOKEN_END || lexer.at[strspn(lexer.at, ") \t")]) return TRUTH_UNSURE;
    g_autofree char *text = token_text(token);
    Truth truth = token.kind == TOKEN_NAME ? macro_truth(conditions, token, asks_value) : number_truth(text);
    return is_negated ? negated(truth) : truth;
}

void conditions_follow(Conditions *conditions, const Directive *directive, bool is_guard) {
    GArray *levels = conditions->levels;
    Truth truth = conditions_truth(conditions);
    if (g_str_equal(directive->keyword, "define")) conditions_define(conditions, directive->rest);
    if (g_str_equal(directive->keyword, "undef") && truth == TRUTH_YES)
        g_hash_table_remove(conditions->macros, directive->rest);
    if (g_str_equal(directive->keyword, "undef") && truth == TRUTH_UNSURE)
        conditions_define(conditions, directive->rest);

    Branch branch = directive_branch(directive);
    if (branch == BRANCH_IF) g_array_append_vals(levels, &(Level){.outer = truth}, 1);
    if (branch == BRANCH_NONE || levels->len == 0) return;
    if (branch == BRANCH_END) {
        g_array_set_size(levels, levels->len - 1);
        return;
    }
    Level *level = &g_array_index(levels, Level, levels->len - 1);
    Truth holds = is_guard ? TRUTH_YES : test(conditions, directive);
    Truth reached = MIN(level->outer, negated(level->earlier));
    level->present = MIN(reached, holds);
    level->earlier = MAX(level->earlier, holds);
}
