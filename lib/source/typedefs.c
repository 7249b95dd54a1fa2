#include "source/typedefs.h"

typedef struct {
    const Outline *outline;
    GHashTable *table;
    guint at;
    int depth;
} Parser;

static void free_declaration(void *data) {
    Declaration *declaration = data;
    g_free(declaration->name);
    g_free(declaration->alias);
    g_free(declaration->base);
    if (declaration->fields) g_ptr_array_unref(declaration->fields);
    g_free(declaration);
}

static Declaration *copy_as(const Declaration *model, char *name) {
    Declaration *copy = g_memdup2(model, sizeof *model);
    copy->name = name;
    copy->alias = g_strdup(model->alias);
    copy->base = g_strdup(model->base);
    if (copy->fields) g_ptr_array_ref(copy->fields);
    return copy;
}

// A typedef may be repeated, even in terms of itself.
static void publish(Parser *parser, Declaration *declaration) {
    if (g_hash_table_contains(parser->table, declaration->name))
        free_declaration(declaration);
    else
        g_hash_table_insert(parser->table, declaration->name, declaration);
}

static Token peek(const Parser *parser) {
    return outline_token(parser->outline, parser->at);
}

static char *tag_name(Token keyword, Token tag) {
    return g_strdup_printf("%.*s %.*s", keyword.length, keyword.start, tag.length, tag.start);
}

// Steps over one token or bracketed group; a name takes its arguments along, as in __attribute__((packed)).
// Returns the token if it is a plain name.
static Token step(Parser *parser) {
    Token token = peek(parser);
    parser->at = outline_skip_brackets(parser->outline, parser->at);
    if (token.kind != TOKEN_NAME) return (Token){0};
    if (!token_is(peek(parser), "(")) return token;
    parser->at = outline_skip_brackets(parser->outline, parser->at);
    return (Token){0};
}

static bool at_end_of_declaration(const Parser *parser) {
    Token token = peek(parser);
    return token.kind == TOKEN_END || token_is(token, ";") || token_is(token, "}");
}

static void parse_declaration(Parser *parser, GPtrArray *fields, bool is_union);

static GPtrArray *parse_fields(Parser *parser, bool is_union) {
    GPtrArray *fields = g_ptr_array_new_with_free_func(free_declaration);
    parser->depth++;
    for (parser->at++; peek(parser).kind != TOKEN_END && !token_is(peek(parser), "}");)
        parse_declaration(parser, fields, is_union);
    parser->depth--;
    if (peek(parser).kind != TOKEN_END) parser->at++;
    return fields;
}

static GPtrArray *parse_enumerators(Parser *parser) {
    GPtrArray *names = g_ptr_array_new_with_free_func(free_declaration);
    for (bool is_first = true; peek(parser).kind != TOKEN_END && !token_is(peek(parser), "}");
         is_first = false) {
        bool starts_one = is_first || token_is(peek(parser), ",");
        parser->at = starts_one ? parser->at + 1 : outline_skip_brackets(parser->outline, parser->at);
        Token name = peek(parser);
        if (starts_one && name.kind == TOKEN_NAME)
            g_ptr_array_add(names, copy_as(&(Declaration){.is_enumerator = true}, token_text(name)));
    }
    if (peek(parser).kind != TOKEN_END) parser->at++;
    return names;
}

// "struct Tag", "struct {...}" or both.
static void parse_tagged(Parser *parser, Declaration *type) {
    Token keyword = peek(parser);
    for (parser->at++; !type->base && peek(parser).kind == TOKEN_NAME;) {
        Token tag = step(parser);
        if (tag.length) type->base = tag_name(keyword, tag);
    }
    if (!token_is(peek(parser), "{") || parser->depth >= TYPEDEFS_MAX_DEPTH) return;
    type->fields = token_is(keyword, "enum") ? parse_enumerators(parser)
                                             : parse_fields(parser, token_is(keyword, "union"));
    if (type->base) publish(parser, copy_as(type, g_strdup(type->base)));
}

// Reads up to a comma or the end. The name is the last one; the one before it may name the type.
static Declaration *parse_declarator(Parser *parser, Declaration *type) {
    Token name = {0};
    Token before = {0};
    type->array_dimensions = 0;
    type->is_pointer = false;
    while (!at_end_of_declaration(parser) && !token_is(peek(parser), ",")) {
        if (token_is_tag_keyword(peek(parser)) && !type->base && !type->fields) {
            parse_tagged(parser, type);
            name = (Token){0};
            continue;
        }
        type->array_dimensions += token_is(peek(parser), "[");
        type->is_pointer |= token_is(peek(parser), "*");
        Token token = step(parser);
        if (!token.length || token_is_qualifier(token)) continue;
        before = name;
        name = token;
    }
    if (!name.length) return NULL;
    if (!type->base && !type->fields && before.length) type->base = token_text(before);
    Declaration *declared = copy_as(type, token_text(name));
    if (name.alias) declared->alias = token_text(token_first(name.alias));
    return declared;
}

// Adds what one declaration names to `fields`, or with NULL to the table.
static void parse_declaration(Parser *parser, GPtrArray *fields, bool is_union) {
    Declaration *type = g_new0(Declaration, 1);
    for (bool more = true; more;) {
        guint earlier_fields = fields ? fields->len : 0;
        Declaration *declared = parse_declarator(parser, type);
        if (declared && fields) g_ptr_array_add(fields, declared);
        if (declared && !fields) publish(parser, declared);
        // The fields of a nameless struct or union belong to the one around it.
        for (guint i = 0; !declared && fields && !type->base && type->fields && i < type->fields->len; i++) {
            const Declaration *inner = type->fields->pdata[i];
            if (!inner->is_enumerator) g_ptr_array_add(fields, copy_as(inner, g_strdup(inner->name)));
        }
        for (guint i = earlier_fields; is_union && earlier_fields > 0 && i < fields->len; i++)
            ((Declaration *)fields->pdata[i])->is_alternative = true;
        more = token_is(peek(parser), ",");
        if (more || token_is(peek(parser), ";")) parser->at++;
    }
    free_declaration(type);
}

GHashTable *typedefs_find(const Outline *outline) {
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_declaration);
    Parser parser = {.outline = outline, .table = table};
    while (peek(&parser).kind != TOKEN_END) {
        if (token_is(peek(&parser), "typedef")) {
            parser.at++;
            parse_declaration(&parser, NULL, false);
        } else if (token_is_tag_keyword(peek(&parser))) {
            Declaration *type = g_new0(Declaration, 1);
            parse_tagged(&parser, type);
            free_declaration(type);
        } else {
            step(&parser);
        }
    }
    return table;
}
