// Include guards, and when a file need not be copied again. Copying a guarded file wherever it is named would
// make the text grow exponentially.
#pragma once

#include "source/conditions.h"

// What one pass of the join knows of a file that it has copied.
typedef struct {
    char *macro;     // of its include guard, or the one made for its #pragma once; or NULL
    bool is_written; // the file has the guard's lines itself
    bool is_open;    // it is being copied
    guint region;    // where it was last copied, include guards aside
} Guard;

// A table from SourceFile to Guard.
GHashTable *guards_new(void);

// Marks the file as open at the present line. `text` is its text.
Guard *guards_open(GHashTable *guards, const SourceFile *file, const char *text,
                   const Conditions *conditions);

// Whether the file is open, or was copied where its guard is sure to keep the compiler from reading it again.
bool guards_allow_skipping(GHashTable *guards, const SourceFile *file, const Conditions *conditions);
