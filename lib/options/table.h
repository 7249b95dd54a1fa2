// The one table behind flags, pragmas, --help, the man page and completion.
#pragma once

#include "options/option.h"

// Ends with an entry whose help is NULL.
extern const Option option_table[];

// Suggests the nearest, written after `prefix`, if the name is unknown.
const Option *option_find(const char *name, const char *prefix, Error *error);

bool option_apply(Job *job, OptionUse use, Error *error);
