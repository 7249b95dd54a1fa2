#include "plan/constants.h"

#include "source/expression.h"

// An expression or a list of arguments is read no further, which keeps the cost linear in the source.
#define MAX_READ_TOKENS 256

typedef struct {
    bool is_known;
    int64_t value;
    int parameter; // its position if it is a parameter that never changes, else -1
} Fact;

// Both tables map a Token to a Fact.
typedef struct {
    const Outline *outline;
    GHashTable *inner, *outer; // `outer` may be NULL
} Scope;

static const Fact unknown = {.parameter = -1};

// Up to the comma, semicolon or closing bracket that ends it. It is empty if that is too far.
static TokenSpan expression_at(const Outline *outline, guint first) {
    int open = 0;
    for (guint at = first; at < first + MAX_READ_TOKENS; at++) {
        Token token = outline_token(outline, at);
        open += token_is_mark(token, "([{") - token_is_mark(token, ")]}");
        if (open < 0 || (open == 0 && token_is_mark(token, ",;"))) return (TokenSpan){first, at};
    }
    return (TokenSpan){first, first};
}

TokenSpan call_argument(const Outline *outline, guint call, int position) {
    TokenSpan argument = expression_at(outline, call + 2);
    for (; position > 0; position--) {
        if (!token_is(outline_token(outline, argument.end), ",") || argument.end > call + MAX_READ_TOKENS)
            return (TokenSpan){0};
        argument = expression_at(outline, argument.end + 1);
    }
    return argument;
}

static bool read_name(void *context, Token name, int64_t *value) {
    const Scope *scope = context;
    const Fact *fact = g_hash_table_lookup(scope->inner, &name);
    if (!fact && scope->outer) fact = g_hash_table_lookup(scope->outer, &name);
    if (fact) *value = fact->value;
    return fact && fact->is_known;
}

// With no scope, only numbers are known.
static Fact evaluate(const Outline *outline, Scope *scope, TokenSpan expression) {
    Fact fact = unknown;
    if (expression.first < expression.end)
        fact.is_known =
            expression_value(outline_key(outline, expression.first), expression.end - expression.first,
                             scope ? read_name : NULL, scope, &fact.value);
    return fact;
}

// A name that gets two values has none that is known.
static void note(Scope *scope, guint name, Fact fact) {
    Token *key = outline_key(scope->outline, name);
    const Fact *earlier = g_hash_table_lookup(scope->inner, key);
    if (earlier && (!earlier->is_known || earlier->value != fact.value)) fact = unknown;
    g_hash_table_insert(scope->inner, key, g_memdup2(&fact, sizeof fact));
}

// Returns the index after the list that opens at `brace`.
static guint read_enum(Scope *scope, guint brace) {
    const Outline *outline = scope->outline;
    Fact fact = {.is_known = true, .parameter = -1};
    guint at = brace;
    while (token_is_mark(outline_token(outline, at), "{,") &&
           outline_token(outline, at + 1).kind == TOKEN_NAME) {
        guint name = at + 1;
        at = name + 1;
        if (token_is(outline_token(outline, at), "=")) {
            TokenSpan value = expression_at(outline, at + 1);
            fact = evaluate(outline, scope, value);
            at = value.end;
        }
        note(scope, name, fact);
        fact.value = (int64_t)((uint64_t)fact.value + 1);
    }
    return at + 1;
}

// Not a field's.
static bool is_plain_name(const Outline *outline, guint at) {
    Token previous = outline_token(outline, at - 1);
    return outline_token(outline, at).kind == TOKEN_NAME && !token_is(previous, ".") &&
           !token_is(previous, "->");
}

// Outside functions only what is declared constant counts, since any function could change the rest.
static void read_values(Scope *scope, TokenSpan span, bool needs_const) {
    const Outline *outline = scope->outline;
    bool says_const = false;
    for (guint at = span.first; at < span.end; at++) {
        Token token = outline_token(outline, at);
        if (!is_plain_name(outline, at)) continue;
        says_const |=
            token_is(token, "const") || token_is(token, "constant") || token_is(token, "__constant");
        guint brace = token_is(outline_token(outline, at + 1), "{") ? at + 1 : at + 2;
        if (token_is(token, "enum") && token_is(outline_token(outline, brace), "{"))
            at = read_enum(scope, brace) - 1;
        else if (token_is(outline_token(outline, at + 1), "=") && (says_const || !needs_const))
            note(scope, at, evaluate(outline, scope, expression_at(outline, at + 2)));
    }
}

// A loop may change such a name after another has taken its value, so this comes before any value is read.
static void rule_out_changing_names(Scope *scope, TokenSpan span) {
    const Outline *outline = scope->outline;
    g_autoptr(GHashTable) assigned = token_table_new(NULL);
    for (guint at = span.first; at < span.end; at++) {
        if (!is_plain_name(outline, at) || !outline_may_change(outline, at)) continue;
        bool is_first_value = token_is(outline_token(outline, at + 1), "=") &&
                              g_hash_table_add(assigned, outline_key(outline, at));
        if (!is_first_value) note(scope, at, unknown);
    }
}

static void read_parameters(Scope *scope, const Function *function) {
    const Outline *outline = scope->outline;
    int position = 0;
    int open = 0;
    for (guint at = function->first; at < function->body; at++) {
        Token token = outline_token(outline, at);
        bool ends_parameter = open == 1 && token_is_mark(token, ",)");
        if (ends_parameter && outline_token(outline, at - 1).kind == TOKEN_NAME)
            note(scope, at - 1, (Fact){.parameter = position});
        open += token_is(token, "(") - token_is(token, ")");
        position = open == 0 ? 0 : position + ends_parameter;
    }
}

static Scope scope_of(Constants *constants, const Function *function) {
    const Outline *outline = constants->outline;
    if (!constants->outside) {
        constants->outside = token_table_new(g_free);
        constants->by_function = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
        Scope outside = {outline, constants->outside, NULL};
        for (guint i = 0; i < outline->declarations->len; i++)
            read_values(&outside, g_array_index(outline->declarations, TokenSpan, i), true);
    }
    Scope scope = {outline, g_hash_table_lookup(constants->by_function, function), constants->outside};
    if (scope.inner) return scope;
    scope.inner = token_table_new(g_free);
    g_hash_table_insert(constants->by_function, (void *)function, scope.inner);
    read_parameters(&scope, function);
    TokenSpan body = {function->body, function->end};
    rule_out_changing_names(&scope, body);
    read_values(&scope, body, false);
    return scope;
}

bool constants_value(Constants *constants, const Function *function, TokenSpan expression, int64_t *value) {
    Fact fact = evaluate(constants->outline, NULL, expression);
    if (!fact.is_known) {
        Scope scope = scope_of(constants, function);
        fact = evaluate(constants->outline, &scope, expression);
    }
    *value = fact.value;
    return fact.is_known;
}

int constants_parameter(Constants *constants, const Function *function, TokenSpan expression) {
    Token name = {0};
    for (guint at = expression.first; at < expression.end; at++) {
        Token token = outline_token(constants->outline, at);
        if (token_is_mark(token, "()") || token_is_wide_integer(token)) continue;
        if (name.kind != TOKEN_END || token.kind != TOKEN_NAME) return -1;
        name = token;
    }
    const Fact *fact = g_hash_table_lookup(scope_of(constants, function).inner, &name);
    return fact ? fact->parameter : -1;
}

void constants_clear(Constants *constants) {
    g_clear_pointer(&constants->outside, g_hash_table_unref);
    g_clear_pointer(&constants->by_function, g_hash_table_unref);
}
