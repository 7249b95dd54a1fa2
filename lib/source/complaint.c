#include "source/complaint.h"

#include "source/surroundings.h"

#include <stdint.h>
#include <stdlib.h>

// NULL if there is no such place.
static const char *text_at(const Source *source, Position position) {
    if (position.line < 1 || position.column < 1) return NULL;
    const char *at = source->text->str;
    for (int line = 1; line < position.line; line++) {
        at = strchr(at, '\n');
        if (!at++) return NULL;
    }
    return (size_t)position.column <= strcspn(at, "\n") + 1 ? at + position.column - 1 : NULL;
}

// The tokens of a macro's body are copies, which lie elsewhere.
static bool is_written_before(const Source *source, Token token, const char *place) {
    return (uintptr_t)token.start >= (uintptr_t)source->text->str &&
           (uintptr_t)token.start < (uintptr_t)place;
}

// The first token that the text from `place` to the end of its line gives.
static guint first_token_from(const Outline *outline, const Source *source, int line, const char *place) {
    guint found = outline_length(outline);
    for (guint at = outline_length(outline); place && at-- > 0;) {
        Token token = outline_token(outline, at);
        if (token.start == place) return at;
        if (token.line == line && is_written_before(source, token, place)) break;
        if (token.line == line) found = at;
    }
    return found;
}

// Inside a macro, the place is that of the macro's name, and the token comes later.
static bool advance_to(Complaint *complaint, Token wanted, bool by_address) {
    int line = complaint_token(complaint, 0).line;
    for (guint at = complaint->at; at < outline_length(complaint->outline); at++) {
        Token token = outline_token(complaint->outline, at);
        if (by_address ? token.start == wanted.start
                       : tokens_are_alike(token, wanted) && token.line == line) {
            complaint->at = at;
            return true;
        }
    }
    return false;
}

// A TOKEN_END unless the first thing in quotes is one name.
static Token quoted_name(const char *message) {
    const char *quote = strchr(message, '\'');
    Token name = quote ? token_first(quote + 1) : (Token){0};
    return name.kind == TOKEN_NAME && name.start[name.length] == '\'' ? name : (Token){0};
}

// Reads "__private float3" or "int __attribute__((ext_vector_type(3)))".
static QuotedType type_named(const char *name) {
    const char unnamed[] = "ext_vector_type(";
    QuotedType type = {ELEMENT_OTHER, 1, strstr(name, unnamed) != NULL};
    if (strchr(name, '*')) return (QuotedType){ELEMENT_POINTER, 1, false};
    Lexer lexer = {.at = name, .in_line = true};
    for (Token word = lexer_next_whole(&lexer); word.kind != TOKEN_END; word = lexer_next_whole(&lexer)) {
        if (!token_matches(word, "(u?(char|short|int|long)|float|double)\\d*")) continue;
        type.element = *word.start == 'f'   ? ELEMENT_FLOAT
                       : *word.start == 'd' ? ELEMENT_DOUBLE
                                            : ELEMENT_INTEGER;
        const char *digits = word.start + strspn(word.start, G_CSET_a_2_z);
        if (type.is_comparison) digits = strstr(name, unnamed) + strlen(unnamed);
        if (g_ascii_isdigit(*digits)) type.width = (int)strtol(digits, NULL, 10);
    }
    return type;
}

// A typedef is explained by "(aka 'float3')" or, by newer compilers, "(vector of 3 'float' values)".
static void read_types(Complaint *complaint) {
    g_autoptr(GRegex) regex =
        g_regex_new("(?<!\\w)'([^']*)'(?: \\((?:aka|vector of (\\d+)) '([^']*)')?", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, complaint->message, 0, &match);
    for (size_t i = 0; i < G_N_ELEMENTS(complaint->types) && g_match_info_matches(match); i++) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        QuotedType *type = &complaint->types[i];
        *type = type_named(groups[1]);
        if (groups[2] && type->element == ELEMENT_OTHER) *type = type_named(groups[3]);
        if (groups[2] && *groups[2]) type->width = (int)strtol(groups[2], NULL, 10);
        g_match_info_next(match, NULL);
    }
}

Complaint complaint_read(const Outline *outline, const Source *source, const char *message, Position position,
                         Position spelling) {
    Complaint complaint = {.outline = outline, .message = message};
    const char *line = text_at(source, (Position){position.line, 1});
    complaint.line = line ? line : "";
    complaint.at = first_token_from(outline, source, position.line, text_at(source, position));
    const char *spelled = text_at(source, spelling);
    if (spelled && !advance_to(&complaint, token_first(spelled), true))
        advance_to(&complaint, token_first(spelled), false);
    read_types(&complaint);
    // A message about types may quote 'float', which is not to be looked for further on.
    Token name = quoted_name(message);
    if (name.kind != TOKEN_END && complaint.types[0].element == ELEMENT_OTHER)
        complaint.quotes_token = advance_to(&complaint, name, false);
    return complaint;
}
