// The tabs of an export as the files and pragmas that a user would write. Texts are for g_free().
#pragma once

#include "shader/export_parse.h"

// Such as "buffer_a.glsl".
const char *export_tab_file(TabKind kind);

// The tab's code, line for line, with LF for each line's end. An export may read no file and set no option,
// so each #include and `#pragma runcl` becomes a comment; a pragma also adds to `warnings`, under the name
// `path`. Whatever is put after the code starts a line of its own, outside any comment.
char *export_tab_code(const ExportTab *tab, const char *path, GPtrArray *warnings);

// The pragmas that bind the tab's channels, after those of the image tab that name the other tabs. `paths`
// has the path, without line breaks, of each channel that is a file.
char *export_tab_pragmas(const Export *export, const ExportTab *tab, char *const paths[CHANNEL_COUNT]);
