// Reads a Shadertoy export as the files and pragmas that a user would write by hand, but in memory.
#pragma once

#include "shader/export_parse.h"
#include "source/source.h"

// Adds a file for each tab to an empty source, the image tab first. A file's path is for messages, as in
// "dir/toy.json (Buffer A)"; its text is the tab's code, with the site's line numbers, and then its pragmas.
// The first file's `includes` has each file that its `#pragma runcl shader` names, in double quotes. A
// channel may name a buffer or the cube tab although the shader lacks it.
//
// It adds to source->warnings, which a join empties. Failures are STATUS_USAGE and name the file.
bool export_read(const char *path, const PictureOptions *flags, Source *source, Error *error);

// The two halves of that. `export` is zeroed before, and cleared whatever the result.
bool export_load(const char *path, const PictureOptions *flags, Export *export, Error *error);
bool export_add_files(const Export *export, const char *path, const PictureOptions *flags, Source *source,
                      Error *error);

// What messages call one tab of the export at `path`, for g_free().
char *export_tab_path(const char *path, TabKind kind);
