// Assimp, which is loaded when a file needs it. It reads no file itself, so that runcl knows of each.
#pragma once

#include "codec/library.h"
#include "scene/reading.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

#define ASSIMP_FUNCTIONS(X)                                                                                  \
    X(aiImportFileEx)                                                                                        \
    X(aiReleaseImport)                                                                                       \
    X(aiGetErrorString) X(aiGetMaterialFloatArray) X(aiGetMaterialIntegerArray) X(aiGetMaterialString)

// Starts zeroed.
typedef struct {
    struct {
        ASSIMP_FUNCTIONS(LIBRARY_POINTER)
    } call;
    const struct aiScene *scene;
} Import;

// Polygons become triangles, and every index is checked. The extension is in lower case.
bool import_open(Import *import, Reading *reading, const char *extension, GBytes *content, Error *error);

void import_clear(Import *import);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)
