// The text of an OBJ's MTL files, cut into materials and their statements.
#pragma once

#include "scene/reading.h"

typedef struct {
    char *keyword; // as it was written
    char *text;    // what follows it
    int line;
} MtlStatement;

typedef struct {
    char *path;
    bool is_from_blender;   // which gives some statements a meaning of its own
    GHashTable *statements; // from a keyword in lower case to its last MtlStatement
} MtlEntry;

typedef struct {
    GHashTable *entries; // from a material's name to its MtlEntry
    bool lacks_a_file;
} MtlFiles;

// `libraries` are what follows each mtllib. `files` starts zeroed.
bool mtl_files_read(Reading *reading, const GPtrArray *libraries, MtlFiles *files, Error *error);
void mtl_files_clear(MtlFiles *files);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MtlFiles, mtl_files_clear)
