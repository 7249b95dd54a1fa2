#include "source/expression.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t bits;
    bool is_unsigned;
} Number;

typedef struct {
    const Token *at, *end;
    NameReader *read_name;
    void *context;
    int depth;
    int skipping; // above 0 in an operand that &&, || or ?: leaves out, which may divide by zero
    bool failed;
} Parser;

enum { LEVEL_COMMA = 1, LEVEL_CHOICE };

// The higher level binds more tightly.
static const struct {
    const char *mark;
    int level;
} operators[] = {
    {",", LEVEL_COMMA}, {"?", LEVEL_CHOICE}, {"||", 3}, {"&&", 4}, {"|", 5},  {"^", 6},  {"&", 7},
    {"==", 8},          {"!=", 8},           {"<", 9},  {">", 9},  {"<=", 9}, {">=", 9}, {"<<", 10},
    {">>", 10},         {"+", 11},           {"-", 11}, {"*", 12}, {"/", 12}, {"%", 12}};

static Token peek(const Parser *parser) {
    return parser->at < parser->end && !parser->failed ? *parser->at : (Token){0};
}

static bool take(Parser *parser, const char *mark) {
    if (!token_is(peek(parser), mark)) return false;
    parser->at++;
    return true;
}

static Number give_up(Parser *parser) {
    parser->failed = true;
    return (Number){0};
}

static Number truth(bool holds) {
    return (Number){holds, false};
}

static Number read_integer(Parser *parser, Token token) {
    g_autofree char *text = token_text(token);
    bool is_binary = g_ascii_strncasecmp(text, "0b", 2) == 0;
    char *suffix = NULL;
    uint64_t bits = strtoull(is_binary ? text + 2 : text, &suffix, is_binary ? 2 : 0);
    if (suffix[strspn(suffix, "uUlL")]) return give_up(parser);
    return (Number){bits, strpbrk(suffix, "uU") || bits > INT64_MAX};
}

// A char is signed in OpenCL C.
static Number read_character(Parser *parser, Token token) {
    const char *text = token.start + 1;
    if (*token.start != '\'' || token.length < 3) return give_up(parser);
    if (*text != '\\') return (Number){(uint64_t)(int8_t)*text, false};
    static const char letters[] = "abfnrtv";
    const char *letter = strchr(letters, text[1]);
    long code = letter ? "\a\b\f\n\r\t\v"[letter - letters] : text[1];
    if (text[1] == 'x') code = strtol(text + 2, NULL, 16);
    if (g_ascii_isdigit(text[1])) code = strtol(text + 1, NULL, 8);
    return (Number){(uint64_t)(int8_t)code, false};
}

static bool take_cast(Parser *parser) {
    const Token *after = parser->at;
    while (after < parser->end && token_is_wide_integer(*after)) after++;
    if (after == parser->at || after == parser->end || !token_is(*after, ")")) return false;
    parser->at = after + 1;
    return true;
}

static Number parse_from_level(Parser *parser, int lowest);
static Number parse_operand(Parser *parser);

static Number parse_after_mark(Parser *parser, Token mark) {
    if (token_is(mark, "(") && !take_cast(parser)) {
        Number inner = parse_from_level(parser, LEVEL_COMMA);
        return take(parser, ")") ? inner : give_up(parser);
    }
    Number operand = parse_operand(parser);
    if (token_is(mark, "!")) return truth(operand.bits == 0);
    if (token_is(mark, "-")) return (Number){-operand.bits, operand.is_unsigned};
    if (token_is(mark, "~")) return (Number){~operand.bits, operand.is_unsigned};
    return token_is(mark, "+") || token_is(mark, "(") ? operand : give_up(parser);
}

static Number parse_operand(Parser *parser) {
    Token token = peek(parser);
    if (token.kind == TOKEN_END || parser->depth >= EXPRESSION_MAX_DEPTH) return give_up(parser);
    parser->at++;
    if (token.kind == TOKEN_NUMBER) return read_integer(parser, token);
    if (token.kind == TOKEN_STRING) return read_character(parser, token);
    if (token.kind == TOKEN_NAME) {
        int64_t value = 0;
        bool is_known = parser->read_name && parser->read_name(parser->context, token, &value);
        return is_known ? (Number){(uint64_t)value, false} : give_up(parser);
    }
    parser->depth++;
    Number number = parse_after_mark(parser, token);
    parser->depth--;
    return number;
}

static bool is_less(Number left, Number right) {
    if (left.is_unsigned || right.is_unsigned) return left.bits < right.bits;
    return (int64_t)left.bits < (int64_t)right.bits;
}

static uint64_t divide(Parser *parser, Number left, Number right, bool wants_remainder) {
    if (right.bits == 0) {
        parser->failed |= parser->skipping == 0;
        return 0;
    }
    if (left.is_unsigned || right.is_unsigned)
        return wants_remainder ? left.bits % right.bits : left.bits / right.bits;
    int64_t dividend = (int64_t)left.bits;
    int64_t divisor = (int64_t)right.bits;
    if (divisor == -1) return wants_remainder ? 0 : -left.bits; // INT64_MIN / -1 would trap
    return (uint64_t)(wants_remainder ? dividend % divisor : dividend / divisor);
}

// Counts that C leaves undefined give what they give in Clang.
static Number shift(Number left, uint64_t count, bool to_left) {
    if (to_left) return (Number){count < 64 ? left.bits << count : 0, left.is_unsigned};
    count = MIN(count, 63);
    if (left.is_unsigned) return (Number){left.bits >> count, true};
    return (Number){(uint64_t)((int64_t)left.bits >> count), false};
}

static Number apply(Parser *parser, Token mark, Number left, Number right) {
    if (token_is(mark, "||")) return truth(left.bits || right.bits);
    if (token_is(mark, "&&")) return truth(left.bits && right.bits);
    if (token_is(mark, "==")) return truth(left.bits == right.bits);
    if (token_is(mark, "!=")) return truth(left.bits != right.bits);
    if (token_is(mark, "<")) return truth(is_less(left, right));
    if (token_is(mark, ">")) return truth(is_less(right, left));
    if (token_is(mark, "<=")) return truth(!is_less(right, left));
    if (token_is(mark, ">=")) return truth(!is_less(left, right));
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    switch (*mark.start) {
    case '<':
    case '>': return shift(left, right.bits, *mark.start == '<');
    case '/':
    case '%': return (Number){divide(parser, left, right, *mark.start == '%'), is_unsigned};
    case '|': return (Number){left.bits | right.bits, is_unsigned};
    case '^': return (Number){left.bits ^ right.bits, is_unsigned};
    case '&': return (Number){left.bits & right.bits, is_unsigned};
    case '+': return (Number){left.bits + right.bits, is_unsigned};
    case '-': return (Number){left.bits - right.bits, is_unsigned};
    case '*': return (Number){left.bits * right.bits, is_unsigned};
    default: return right; // of a comma
    }
}

static Number parse_side(Parser *parser, int lowest, bool is_skipped) {
    parser->depth++;
    parser->skipping += is_skipped;
    Number number = parse_from_level(parser, lowest);
    parser->skipping -= is_skipped;
    parser->depth--;
    return number;
}

static Number parse_choice(Parser *parser, bool takes_first) {
    Number first = parse_side(parser, LEVEL_COMMA, !takes_first);
    if (!take(parser, ":")) return give_up(parser);
    Number second = parse_side(parser, LEVEL_CHOICE, takes_first);
    return (Number){takes_first ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

// 0 if the token is no binary operator.
static int level_of(Token token) {
    if (token.kind != TOKEN_MARK) return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (token_is(token, operators[i].mark)) return operators[i].level;
    return 0;
}

static Number parse_from_level(Parser *parser, int lowest) {
    Number left = parse_operand(parser);
    while (level_of(peek(parser)) >= lowest) {
        Token mark = *parser->at++;
        if (token_is(mark, "?")) {
            left = parse_choice(parser, left.bits != 0);
            continue;
        }
        bool is_settled = token_is(mark, left.bits ? "||" : "&&");
        left = apply(parser, mark, left, parse_side(parser, level_of(mark) + 1, is_settled));
    }
    return left;
}

bool expression_value(const Token *tokens, guint count, NameReader *read_name, void *context,
                      int64_t *value) {
    if (count == 0) return false;
    Parser parser = {.at = tokens, .end = tokens + count, .read_name = read_name, .context = context};
    *value = (int64_t)parse_from_level(&parser, LEVEL_COMMA).bits;
    return !parser.failed && parser.at == parser.end;
}
