// One pass over the files, which copies them into one text. It acts on #include and on our pragmas, and marks
// each branch of an #if. Macros and the other branches stay in the text, so that the driver's messages speak
// of what the user wrote, and the driver can take another branch than was predicted.
#pragma once

#include "source/include.h"
#include "source/preamble.h"

typedef struct {
    Includer *includer;
    const Preamble *given;        // by the command line or a recipe; its defines beat those of pragmas
    const Preamble *from_pragmas; // as the pass before found them
    bool reads_pragmas, is_first;
    SourceFile *const *files; // ending with NULL; or NULL for the source's first
} JoinPass;

// Replaces what an earlier pass has left in the source. `found` gets what this pass's pragmas put in front.
bool join_pass_run(Source *source, const JoinPass *pass, Preamble *found, Error *error);
