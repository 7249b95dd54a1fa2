// What the driver compiles: definitions, then the joined source.
#pragma once

#include "source/source.h"

typedef struct {
    char *text;
    char *options;
    int prelude_lines; // before the source's first line
} ProgramText;

// `before` and `after` are whole lines of our own around the source; either may be NULL.
ProgramText program_text(const PictureOptions *options, const Source *source, bool on_gpu, const char *before,
                         const char *after);

void program_text_clear(ProgramText *program);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProgramText, program_text_clear)
