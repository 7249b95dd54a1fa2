// Applies a command line, or a pragma, to a job.
#pragma once

#include "options/option.h"

// Applies a command line, without the program's name, over whatever the job holds, and checks the whole.
// With `read_presets` false no file is opened: a preset may be a pipe, which only the worker should read.
bool job_apply_words(Job *job, char *const *words, bool read_presets, Error *error);

// Applies the text that follows "#pragma runcl".
bool job_apply_pragma(Job *job, const char *text, Origin origin, Error *error);

// Reads the option that words[0] names, with its value. Returns how many words that takes, 1 or 2, or 0 if
// the option is unknown.
int words_read_option(char *const *words, OptionUse *use, Error *error);

static inline bool word_is_option(const char *word) {
    return word[0] == '-' && word[1] != 0;
}
