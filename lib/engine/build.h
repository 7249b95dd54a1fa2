// A job's source, built for a device.
#pragma once

#include "cl/compile.h"
#include "plan/study.h"

// The caller sets the first group of fields, and zeroes the rest.
typedef struct {
    Device *device;
    const Source *source;
    const PictureOptions *options;
    Study *study; // the build's own; replaced if the compiler takes other branches than predicted

    Program *program;
    GString *diagnostics; // the compiler's errors and warnings, at the user's lines; the caller may empty it
    int prelude_lines;    // before the source's first line, in the program that was built last
    bool has_compiled;    // since the caller last cleared this; false if all came from a cache
    double seconds;       // spent since the caller last cleared this
} Build;

// The diagnostics are there whether or not it succeeds.
bool build_program(Build *build, Error *error);

// The same source between lines of our own, either of which may be NULL. The program has no signatures, and
// lasts until programs_tidy(). Warnings are not told again.
Program *build_variant(Build *build, const char *before, const char *after, Error *error);

// Accepts a build that has failed, or never begun.
void build_clear(Build *build);
