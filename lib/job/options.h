// The one table behind flags, pragmas, --help, the man page and completion.
#pragma once

#include "job/job.h"

typedef struct Option Option;

typedef struct {
    const Option *option;
    const char *value; // NULL if none was given
    Origin origin;
} OptionUse;

typedef bool OptionParser(Job *job, OptionUse use, Error *error);

typedef enum {
    FLAG_ONLY,    // a pragma may not use it
    PICTURE,      // describes the picture, so pragmas and recipes may use it
    PICTURE_VALUE // likewise, but recipes store the resulting value, not the option
} OptionScope;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order in which the table reads best
struct Option {
    const char *name; // NULL for a heading, which is in `help`
    char letter;
    const char *value_name; // NULL for a switch; "a|b" lists choices; "[=X]" is optional
    OptionScope scope;
    const char *help;
    OptionParser *parse;
    size_t field; // its offset in Job, for the general parsers
    double low, high;
};

// Ends with an entry whose help is NULL.
extern const Option options[];

// Suggests the nearest, written after `prefix`, if the name is unknown.
const Option *option_find(const char *name, const char *prefix, Error *error);

bool option_apply(Job *job, OptionUse use, Error *error);

// Whether a pragma may pass this word to the compiler. Others can write files or load plug-ins.
bool compiler_option_is_safe(const char *word);

// "file:line" for a pragma, "--name" for a flag.
char *option_origin(OptionUse use);
