// Files that the build puts inside the executable: lib/kernels/ and the page in lib/live/page/.
#pragma once

typedef struct {
    const char *name; // the path below lib/, such as "kernels/runcl/noise.h"
    const char *text;
} EmbeddedFile;

// Ends with an entry whose name is NULL.
extern const EmbeddedFile embedded_files[];

// NULL if there is no such file.
const char *embedded_text(const char *name);
