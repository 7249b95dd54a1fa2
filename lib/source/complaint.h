// One message of the compiler's, tied to the user's tokens at its place. Compilers word their messages
// differently, but agree on the place, and on putting names and types in quotes.
#pragma once

#include "source/outline.h"

// From 1, in the joined text. Line 0 is no place.
typedef struct {
    int line, column;
} Position;

typedef enum { ELEMENT_OTHER, ELEMENT_INTEGER, ELEMENT_FLOAT, ELEMENT_DOUBLE, ELEMENT_POINTER } ElementKind;

typedef struct {
    ElementKind element;
    int width;          // 1 for a scalar
    bool is_comparison; // the result of comparing vectors, which is the only vector type without a name
} QuotedType;

typedef struct {
    const Outline *outline;
    const char *message;
    const char *line;    // the joined text, from the start of its line onwards
    guint at;            // the token that it is about; past the last one if there is none
    bool quotes_token;   // the first thing that it quotes is that token
    QuotedType types[2]; // the first two things that it quotes
} Complaint;

// `spelling` is where the text stands that a macro has put at `position`, if the log tells.
Complaint complaint_read(const Outline *outline, const Source *source, const char *message, Position position,
                         Position spelling);

// The token that is `offset` after the one complained of, or a TOKEN_END.
static inline Token complaint_token(const Complaint *complaint, int offset) {
    if (complaint->at >= outline_length(complaint->outline)) return (Token){0};
    return outline_token(complaint->outline, complaint->at + (guint)offset);
}

static inline bool complaint_says(const Complaint *complaint, const char *words) {
    return strstr(complaint->message, words) != NULL;
}
