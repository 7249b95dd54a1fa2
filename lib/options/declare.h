// The options that name an argument, a buffer or a pass.
#pragma once

#include "options/option.h"

OptionParser declare_set, declare_preset, declare_param, declare_input, declare_buffer, declare_pass;

// Gives `name` a value from JSON, unless it has one of a higher rank. Paths in it are relative to `file`.
Setting *declare_json(Job *job, const char *name, json_t *value, const char *file, Rank rank);

// Applies one of: linear, linear=no, layout=, size=, type=, range=, help=.
bool declare_attribute(Setting *setting, const char *word, Error *error);
