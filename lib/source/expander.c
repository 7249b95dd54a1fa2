#include "source/expander.h"

#include <string.h>

// Tokens that are read before anything below them on the stack.
typedef struct {
    GArray *tokens;
    guint next, end;
    Macro *macro; // whose expansion they are; NULL for an argument, past whose end nothing is read
} Frame;

typedef struct {
    guint first, end; // in Call.tokens
    GArray *expanded; // made when it is first needed
} MacroArgument;

typedef struct {
    const Macro *macro;
    GArray *tokens;    // of all the arguments, as written
    GArray *arguments; // of MacroArgument
} Call;

// What one token of a macro's body stands for.
typedef struct {
    const Token *tokens;
    guint count;
} Tokens;

void read_from_lexer(void *lexer, Token *token) {
    *token = lexer_next_whole(lexer);
}

static bool has_failed(const Expander *expander) {
    return expander->is_too_deep || expander->is_too_large;
}

static bool spend(Expander *expander, size_t work) {
    expander->is_too_large |= work > *expander->work_left;
    if (has_failed(expander)) return false;
    *expander->work_left -= work;
    return true;
}

static GArray *tokens_new(void) {
    return g_array_new(false, false, sizeof(Token));
}

static void push(Expander *expander, Frame frame) {
    if (!expander->stack) expander->stack = g_array_new(false, false, sizeof(Frame));
    g_array_ref(frame.tokens);
    if (frame.macro) frame.macro->is_expanding = true;
    g_array_append_val(expander->stack, frame);
}

static Frame *top(const Expander *expander) {
    const GArray *stack = expander->stack;
    return stack && stack->len ? &g_array_index(stack, Frame, stack->len - 1) : NULL;
}

static void pop(Expander *expander) {
    const Frame *frame = top(expander);
    if (frame->macro) frame->macro->is_expanding = false;
    g_array_unref(frame->tokens);
    expander->stack->len--;
}

// Returns false if the stack is empty.
static bool take_from_stack(Expander *expander, Token *token) {
    for (Frame *frame = top(expander); frame; frame = top(expander)) {
        bool has_ended = frame->next == frame->end;
        if (has_ended && frame->macro) {
            pop(expander);
            continue;
        }
        *token = has_ended ? (Token){0} : g_array_index(frame->tokens, Token, frame->next++);
        return true;
    }
    return false;
}

// Returns the macro that the token may start, or NULL.
static Macro *take_token(Expander *expander, Token *token) {
    if (has_failed(expander))
        *token = (Token){0};
    else if (expander->waiting.kind != TOKEN_END)
        *token = expander->waiting;
    else if (!take_from_stack(expander, token))
        expander->read(expander->context, token);
    expander->waiting.kind = TOKEN_END;
    if (token->kind != TOKEN_NAME || token->is_final) return NULL;
    Macro *macro = macros_find(expander->macros, *token);
    if (!macro_is_defined(macro)) return NULL;
    token->is_final = macro->is_expanding;
    return token->is_final ? NULL : macro;
}

Token expander_next_unexpanded(Expander *expander) {
    Token token;
    take_token(expander, &token);
    return token;
}

// Reads from after the opening parenthesis. Returns false if there is no closing one.
static bool take_arguments(Expander *expander, Call *call) {
    MacroArgument argument = {0};
    for (int open = 0; spend(expander, 1);) {
        Token token = expander_next_unexpanded(expander);
        if (token.kind == TOKEN_END) break;
        if (token.kind == TOKEN_DIRECTIVE) continue;
        open += token_is(token, "(") - token_is(token, ")");
        bool takes_rest =
            call->macro->is_variadic && (int)call->arguments->len == call->macro->parameter_count - 1;
        bool ends_argument = open < 0 || (open == 0 && token_is(token, ",") && !takes_rest);
        if (!ends_argument) {
            g_array_append_val(call->tokens, token);
            continue;
        }
        argument.end = call->tokens->len;
        g_array_append_val(call->arguments, argument);
        argument.first = argument.end;
        if (open < 0) return true;
    }
    return false;
}

static Tokens written_argument(const Call *call, int index) {
    if ((guint)index >= call->arguments->len) return (Tokens){0};
    MacroArgument argument = g_array_index(call->arguments, MacroArgument, index);
    if (argument.first == argument.end) return (Tokens){0};
    return (Tokens){&g_array_index(call->tokens, Token, argument.first), argument.end - argument.first};
}

static Tokens expanded_argument(Expander *expander, Call *call, int index) {
    if ((guint)index >= call->arguments->len) return (Tokens){0};
    MacroArgument *argument = &g_array_index(call->arguments, MacroArgument, index);
    if (!argument->expanded) {
        argument->expanded = tokens_new();
        expander->is_too_deep |= ++expander->depth > EXPANDER_MAX_DEPTH;
        push(expander, (Frame){call->tokens, argument->first, argument->end, NULL});
        guint height = expander->stack->len;
        for (Token token; expander_next(expander, &token);) g_array_append_val(argument->expanded, token);
        while (expander->stack->len >= height) pop(expander);
        expander->depth--;
    }
    return (Tokens){(const Token *)argument->expanded->data, argument->expanded->len};
}

// A TOKEN_END if the text is not one token.
static Token token_from_text(Expander *expander, const GString *text) {
    if (!spend(expander, text->len)) return (Token){0};
    Token token = token_first(g_string_chunk_insert_len(expander->texts, text->str, (gssize)text->len));
    return (size_t)token.length == text->len ? token : (Token){0};
}

static Token stringify(Expander *expander, Tokens operand) {
    g_autoptr(GString) text = g_string_new("\"");
    for (guint i = 0; i < operand.count && spend(expander, (size_t)operand.tokens[i].length); i++) {
        Token token = operand.tokens[i];
        if (i > 0 && token.follows_space) g_string_append_c(text, ' ');
        for (int at = 0; at < token.length; at++) {
            if (token.kind == TOKEN_STRING && strchr("\"\\", token.start[at])) g_string_append_c(text, '\\');
            g_string_append_c(text, token.start[at]);
        }
    }
    g_string_append_c(text, '"');
    Token string = token_from_text(expander, text);
    return string.kind == TOKEN_END ? token_first("\"\"") : string;
}

// Joins `right` to the end of `left`. Returns false if together they make no token.
static bool paste(Expander *expander, Token *left, Token right) {
    g_autoptr(GString) text = g_string_new_len(left->start, left->length);
    g_string_append_len(text, right.start, right.length);
    Token pasted = token_from_text(expander, text);
    if (pasted.kind == TOKEN_END) return false;
    pasted.follows_space = left->follows_space;
    *left = pasted;
    return true;
}

static Token body_token(const Macro *macro, guint index) {
    return index < macro->body->len ? g_array_index(macro->body, Token, index) : (Token){0};
}

static int parameter_at(const Macro *macro, guint index) {
    return index < macro->uses->len ? g_array_index(macro->uses, int, index) : -1;
}

// The index of the parenthesis that closes the one at `index`, or the body's end.
static guint closing_parenthesis(const Macro *macro, guint index) {
    for (int open = 0; index < macro->body->len; index++) {
        open += token_is(body_token(macro, index), "(") - token_is(body_token(macro, index), ")");
        if (open <= 0) break;
    }
    return index;
}

// Builds the replacement of one call.
typedef struct {
    Expander *expander;
    Call *call;
    GArray *result;
    bool must_paste;    // a ## came last
    bool left_is_empty; // what stood before it has left no token
} Replacement;

static void append_operand(Replacement *replacement, Tokens operand, bool follows_space) {
    GArray *result = replacement->result;
    bool pastes = replacement->must_paste && !replacement->left_is_empty;
    replacement->left_is_empty = operand.count == 0 && !pastes;
    replacement->must_paste = false;
    if (operand.count == 0 || !spend(replacement->expander, operand.count)) return;
    Token first = operand.tokens[0];
    first.follows_space = follows_space;
    if (!pastes || result->len == 0 ||
        !paste(replacement->expander, &g_array_index(result, Token, result->len - 1), first))
        g_array_append_val(result, first);
    g_array_append_vals(result, operand.tokens + 1, operand.count - 1);
}

static void append_argument(Replacement *replacement, guint index) {
    Call *call = replacement->call;
    const Macro *macro = call->macro;
    int parameter = parameter_at(macro, index);
    bool is_pasted = replacement->must_paste || token_is(body_token(macro, index + 1), "##");
    Tokens operand = is_pasted ? written_argument(call, parameter)
                               : expanded_argument(replacement->expander, call, parameter);
    // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if the call ends before those arguments.
    bool is_rest = macro->is_variadic && parameter == macro->parameter_count - 1;
    if (is_rest && replacement->must_paste && token_is(body_token(macro, index - 2), ",")) {
        bool is_left_out = (guint)parameter >= call->arguments->len;
        if (is_left_out && replacement->result->len > 0) replacement->result->len--;
        replacement->must_paste = false;
    }
    append_operand(replacement, operand, body_token(macro, index).follows_space);
}

static void replace_body(Replacement *replacement) {
    Expander *expander = replacement->expander;
    Call *call = replacement->call;
    const Macro *macro = call->macro;
    guint option_end = G_MAXUINT; // the closing parenthesis of a __VA_OPT__ whose content is kept
    for (guint i = 0; i < macro->body->len && spend(expander, 1); i++) {
        Token token = body_token(macro, i);
        if (i == option_end) continue;
        if (token_is(token, "##")) {
            replacement->must_paste = true;
        } else if (token_is(token, "#") && parameter_at(macro, i + 1) >= 0) {
            Token string = stringify(expander, written_argument(call, parameter_at(macro, ++i)));
            append_operand(replacement, (Tokens){&string, 1}, token.follows_space);
        } else if (parameter_at(macro, i) >= 0) {
            append_argument(replacement, i);
        } else if (macro->is_variadic && token_is(token, "__VA_OPT__")) {
            option_end = closing_parenthesis(macro, ++i);
            spend(expander, option_end - i);
            if (expanded_argument(expander, call, macro->parameter_count - 1).count > 0) continue;
            append_operand(replacement, (Tokens){0}, false);
            i = option_end;
        } else {
            append_operand(replacement, (Tokens){&token, 1}, token.follows_space);
        }
    }
}

static void clear_argument(void *data) {
    MacroArgument *argument = data;
    if (argument->expanded) g_array_unref(argument->expanded);
}

// Returns false if the macro needs parentheses, and none follow.
static bool start_macro(Expander *expander, Macro *macro) {
    macro_parse(macro);
    if (macro->parameter_count >= 0) {
        Token next = expander_next_unexpanded(expander);
        if (!token_is(next, "(")) {
            expander->waiting = next;
            return false;
        }
    }
    if (macro->parameter_count < 0 && !macro->pastes) {
        if (spend(expander, macro->body->len + 1))
            push(expander, (Frame){macro->body, 0, macro->body->len, macro});
        return true;
    }
    g_autoptr(GArray) tokens = tokens_new();
    g_autoptr(GArray) arguments = g_array_new(false, false, sizeof(MacroArgument));
    g_array_set_clear_func(arguments, clear_argument);
    Call call = {macro, tokens, arguments};
    if (macro->parameter_count >= 0 && !take_arguments(expander, &call)) return true;
    g_autoptr(GArray) result = tokens_new();
    replace_body(&(Replacement){expander, &call, result, .left_is_empty = true});
    push(expander, (Frame){result, 0, result->len, macro});
    return true;
}

// Names are often pasted from these two, so they cannot be left to the driver like its other macros.
static void replace_counter(Expander *expander, Token *token) {
    bool is_line = token_is(*token, "__LINE__") && !expander->leaves_line_macro;
    if (!is_line && !token_is(*token, "__COUNTER__")) return;
    int line = token->line;
    g_autoptr(GString) digits = g_string_new(NULL);
    g_string_printf(digits, "%d", is_line ? line : expander->counter++);
    *token = token_from_text(expander, digits);
    token->line = line;
}

bool expander_next(Expander *expander, Token *token) {
    bool replaces_name = false;
    bool follows_space = false;
    const char *alias = NULL;
    for (;;) {
        Macro *macro = take_token(expander, token);
        if (!top(expander) && token->line) expander->line = token->line;
        if (!token->line) token->line = expander->line;
        if (expander->names && token->kind == TOKEN_NAME) g_array_append_vals(expander->names, token, 1);
        if (replaces_name) token->follows_space = follows_space;
        if (alias) token->alias = alias;
        if (!macro || !start_macro(expander, macro)) break;
        bool is_alias = macro->parameter_count < 0 && macro->body->len == 1;
        if (!is_alias) alias = NULL;
        if (is_alias && !alias) alias = macro->definition;
        replaces_name = true;
        follows_space = token->follows_space;
    }
    replace_counter(expander, token);
    return token->kind != TOKEN_END;
}

bool expander_check(const Expander *expander, Error *error) {
    if (expander->is_too_deep)
        return fail(error, STATUS_BUILD, "calls of macros nest over %d deep here; write fewer levels",
                    EXPANDER_MAX_DEPTH);
    if (expander->is_too_large)
        return fail(error, STATUS_BUILD,
                    "macros expand to over %zu million tokens by here; write a loop or a function instead",
                    EXPANDER_MAX_WORK >> 20);
    return true;
}

void expander_clear(Expander *expander) {
    while (top(expander)) pop(expander);
    g_clear_pointer(&expander->stack, g_array_unref);
}
