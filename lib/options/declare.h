// The options that name an argument, a buffer or a pass.
#pragma once

#include "base/suggest.h"
#include "options/option.h"

OptionParser declare_set, declare_preset, declare_param, declare_input, declare_key;
OptionParser declare_buffer, declare_pass, declare_out, declare_over, declare_shader;

// Gives `name` a value as --set would, unless it has one of a higher rank.
Setting *declare_text(Job *job, OptionUse use, const char *name, const char *text);

// Offers the words that a pass takes besides its arguments.
void pass_words_offer(Suggestion *suggestion);

// Gives `name` a value from JSON, unless it has one of a higher rank. Paths in it are relative to `file`.
Setting *declare_json(Job *job, const char *name, json_t *value, const char *file, Rank rank);

// Applies one of: linear, linear=no, layout=, size=, type=, range=, help=.
bool declare_attribute(Setting *setting, const char *word, Error *error);
