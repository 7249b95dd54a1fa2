// One option, and one use of it in a command line, a pragma or a recipe.
#pragma once

#include "options/job.h"

// Where an option came from.
typedef struct {
    const char *file; // NULL for the command line
    int line;         // 0 for a recipe
} Origin;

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

static inline bool option_needs_value(const Option *option) {
    return option->value_name && !g_str_has_prefix(option->value_name, "[=");
}

// Whether a pragma may pass this word to the compiler. Others can write files or load plug-ins.
bool compiler_option_is_safe(const char *word);

// "file:line" for a pragma, "--name" for a flag.
char *option_origin(OptionUse use);
