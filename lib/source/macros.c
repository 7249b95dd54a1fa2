#include "source/macros.h"

#include <string.h>

struct Macros {
    GStringChunk *texts;
    GPtrArray *all;           // every Macro that was ever made
    GHashTable *by_name;      // Token -> the Macro that holds
    GHashTable *last_changes; // Token -> Macro
    GHashTable *pushed;       // Token -> GPtrArray of the Macro that push_macro has saved
};

static void free_macro(void *data) {
    Macro *macro = data;
    if (macro->body) g_array_unref(macro->body);
    if (macro->uses) g_array_unref(macro->uses);
    g_free(macro);
}

Macros *macros_new(GStringChunk *texts) {
    Macros *macros = g_new(Macros, 1);
    *macros = (Macros){
        .texts = texts,
        .all = g_ptr_array_new_with_free_func(free_macro),
        .by_name = token_table_new(NULL),
        .last_changes = token_table_new(NULL),
        .pushed = token_table_new((GDestroyNotify)g_ptr_array_unref),
    };
    return macros;
}

void macros_free(Macros *macros) {
    if (!macros) return;
    g_hash_table_unref(macros->by_name);
    g_hash_table_unref(macros->last_changes);
    g_hash_table_unref(macros->pushed);
    g_ptr_array_unref(macros->all);
    g_free(macros);
}

// The texts last as long as the table.
static Macro *new_macro(Macros *macros, Token name, const char *definition) {
    Macro *macro = g_new(Macro, 1);
    *macro = (Macro){.name = name, .definition = definition};
    g_ptr_array_add(macros->all, macro);
    return macro;
}

static Macro *add_change(Macros *macros, Token name, const char *definition) {
    Macro *macro = new_macro(macros, name, definition);
    macro->earlier = macros_last_change(macros, name);
    macro->follows_undef = !definition || (macro->earlier && macro->earlier->follows_undef);
    g_hash_table_replace(macros->last_changes, &macro->name, macro);
    return macro;
}

// `text` follows "#define" or "#undef". Returns NULL if it starts with no name.
static Macro *add_written_change(Macros *macros, const char *text, bool is_definition) {
    const char *copy = g_string_chunk_insert(macros->texts, text);
    Token name = token_first(copy);
    return name.kind == TOKEN_NAME ? add_change(macros, name, is_definition ? copy : NULL) : NULL;
}

// Accepts NULL.
static Macro *put_in_force(Macros *macros, Macro *macro) {
    if (macro) g_hash_table_replace(macros->by_name, &macro->name, macro);
    return macro;
}

Macro *macros_find(const Macros *macros, Token name) {
    return g_hash_table_lookup(macros->by_name, &name);
}

const Macro *macros_last_change(const Macros *macros, Token name) {
    return g_hash_table_lookup(macros->last_changes, &name);
}

Macro *macros_entry(Macros *macros, Token name) {
    Macro *macro = macros_find(macros, name);
    if (macro) return macro;
    name.start = g_string_chunk_insert_len(macros->texts, name.start, name.length);
    return put_in_force(macros, new_macro(macros, name, NULL));
}

Macro *macros_define(Macros *macros, const char *definition) {
    return put_in_force(macros, add_written_change(macros, definition, true));
}

Macro *macros_define_option(Macros *macros, const char *option) {
    int head = (int)strcspn(option, "=");
    g_autofree char *definition =
        g_strdup_printf("%.*s %s", head, option, option[head] ? option + head + 1 : "1");
    return macros_define(macros, definition);
}

static Macro *follow_pragma(Macros *macros, const char *text) {
    Token verb = token_first(text);
    const char *quote = strchr(text, '"');
    if (!quote || (!token_is(verb, "push_macro") && !token_is(verb, "pop_macro"))) return NULL;
    Macro *present = macros_entry(macros, token_first(quote + 1));
    GPtrArray *saved = g_hash_table_lookup(macros->pushed, &present->name);
    if (!saved) {
        saved = g_ptr_array_new();
        g_hash_table_insert(macros->pushed, &present->name, saved);
    }
    if (token_is(verb, "push_macro")) {
        g_ptr_array_add(saved, present);
        return NULL;
    }
    if (saved->len == 0) return NULL;
    const Macro *pushed = g_ptr_array_steal_index(saved, saved->len - 1);
    Macro *restored = add_change(macros, pushed->name, pushed->definition);
    restored->is_unsure = pushed->is_unsure;
    return restored;
}

Macro *macros_remember(Macros *macros, const Directive *directive) {
    bool is_definition = g_str_equal(directive->keyword, "define");
    if (!is_definition && !g_str_equal(directive->keyword, "undef")) return NULL;
    return add_written_change(macros, directive->rest, is_definition);
}

Macro *macros_follow(Macros *macros, const Directive *directive) {
    bool is_pragma = g_str_equal(directive->keyword, "pragma");
    Macro *changed = is_pragma ? follow_pragma(macros, directive->rest) : macros_remember(macros, directive);
    return put_in_force(macros, changed);
}

// Reads from after the opening parenthesis to after the closing one.
static void parse_parameters(Macro *macro, Lexer *lexer, GArray *names) {
    bool follows_name = false;
    for (Token token = lexer_next_whole(lexer); token.kind != TOKEN_END && !token_is(token, ")");
         token = lexer_next_whole(lexer)) {
        if (token_is(token, "...")) {
            macro->is_variadic = true;
            if (!follows_name) token = token_first("__VA_ARGS__");
        }
        follows_name = token.kind == TOKEN_NAME;
        if (follows_name) g_array_append_val(names, token);
    }
    macro->parameter_count = (int)names->len;
}

void macro_parse(Macro *macro) {
    if (macro->body) return;
    macro->body = g_array_new(false, false, sizeof(Token));
    macro->uses = g_array_new(false, false, sizeof(int));
    macro->parameter_count = -1;
    Lexer lexer = {.at = macro->name.start + macro->name.length, .in_line = true};
    g_autoptr(GArray) names = g_array_new(false, false, sizeof(Token));
    if (*lexer.at == '(') {
        lexer.at++;
        parse_parameters(macro, &lexer, names);
    }
    // A parameter's name -> its index + 1. Most macros have none.
    g_autoptr(GHashTable) numbers = names->len ? token_table_new(NULL) : NULL;
    for (guint i = 0; i < names->len; i++)
        g_hash_table_insert(numbers, &g_array_index(names, Token, i), GUINT_TO_POINTER(i + 1));
    for (Token token = lexer_next_whole(&lexer); token.kind != TOKEN_END; token = lexer_next_whole(&lexer)) {
        int parameter = numbers ? GPOINTER_TO_INT(g_hash_table_lookup(numbers, &token)) - 1 : -1;
        g_array_append_val(macro->body, token);
        g_array_append_val(macro->uses, parameter);
        macro->pastes |= token_is(token, "##");
    }
}
