// Finds the file that an #include names.
#pragma once

#include "source/source.h"

typedef struct {
    Source *source;
    const GPtrArray *folders; // of -I; NULL: leave the disk alone
    GHashTable *by_path;      // real path -> SourceFile, so that each file is read once
} Includer;

Includer includer_new(Source *source, const GPtrArray *folders);
void includer_clear(Includer *includer);

// Whether the text starts as "x.h" or <x.h> does.
static inline bool is_file_name(const char *text) {
    return *text == '"' || *text == '<';
}

// `written` is all that follows "#include", and `expanded` is what its macros make of that.
SourceFile *includer_find(Includer *includer, SourceFile *from, const char *written, const char *expanded,
                          Error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Includer, includer_clear)
