// A kernel's file and all that it includes, joined into the one text that the driver sees. Drivers
// disagree about #line and -I, so includes are resolved and lines are mapped here.
#pragma once

#include "options/picture.h"

#define SOURCE_MAX_BYTES ((size_t)64 << 20)
#define SOURCE_MAX_DEPTH 200

// What an #include that cannot be met turns into, followed by its index in `problems`. The compiler reports
// it only if it is not in a dead branch.
#define SOURCE_PROBLEM "RUNCL_INCLUDE_PROBLEM_"

typedef struct {
    char *path; // as the user would write it
    char *text;
    bool on_disk;
    GHashTable *includes; // each name as written, with its quotes or brackets -> SourceFile
} SourceFile;

typedef struct {
    const SourceFile *file;
    int line;
} Place;

typedef struct {
    Place place;
    char *text;     // what follows "#pragma runcl"
    bool is_unsure; // only the driver could tell whether its branch of an #if is compiled
} Pragma;

// One branch of an #if. Region 0 is all that lies in none.
typedef struct {
    bool is_expected; // to be compiled
    bool is_unsure;   // since that depends on the device
    Place pragma;     // of the first pragma in it that counts only if the expectation is right; or no file
} Region;

// A part of the text that lies in one region. It lasts until the next.
typedef struct {
    size_t start;
    guint region;
} Segment;

typedef struct {
    GPtrArray *files;    // of SourceFile; the first is the main one
    GString *text;       // without runcl's pragmas, so that editing one costs no build
    GArray *places;      // of Place, one for each line of the text
    GArray *pragmas;     // of Pragma
    GPtrArray *problems; // of messages
    GPtrArray *warnings; // of messages about lines that may have been meant as pragmas
    GPtrArray *missing;  // paths where an include was looked for in vain

    GArray *regions;    // of Region
    GArray *segments;   // of Segment; the text before the first is in region 0
    GPtrArray *defines; // as -D takes them: those of the pragmas, and then those that beat them

    // A shader's files are GLSL. Its text ends up as the kernels that are made of it, and their code is in
    // the appendix, which only the driver reads.
    bool is_glsl; // while the text is
    char *appendix;
    GString *log; // the GLSL compiler's messages
} Source;

Source *source_new(void);

// Adds a file whose text is already known, and takes the text.
SourceFile *source_add_file(Source *source, const char *path, char *text);

// Joins the first file with its includes. Those that `includes` does not hold already are read from disk, or
// from the kernel library. `options` are the command line's; with NULL the disk is not consulted.
bool source_join(Source *source, const PictureOptions *options, Error *error);

// The same for a recipe's files, whose pragmas have become the `stored` options. The disk is not consulted.
bool source_join_stored(Source *source, const PictureOptions *stored, const PictureOptions *flags,
                        Error *error);

// Joins these files of a shader, one after another; the list ends with NULL. With `reads_pragmas`, the
// options are the command line's. Without, they are the whole job's, the disk is not consulted, and a fault
// in the conditionals is an error, since no compiler will see them.
bool source_join_tab(Source *source, SourceFile *const *files, const PictureOptions *options,
                     bool reads_pragmas, Error *error);

// Exchanges the texts, with all that describes them. The files stay.
void source_swap_joins(Source *a, Source *b);

// Accepts NULL.
void source_free(Source *source);

// Where line `line` of the joined text, from 1, came from. The file is NULL if there is no such line.
Place source_place(const Source *source, int line);

// The text of that line, for g_free().
char *place_text(Place place);

// The problem that a SOURCE_PROBLEM in `text` stands for, or NULL.
const char *source_problem(const Source *source, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
