// A job's source, built for a device.
#pragma once

#include "cl/compile.h"
#include "plan/study.h"
#include "widen/widen.h"

// The caller sets the first group of fields, and zeroes the rest.
typedef struct {
    Device *device;
    const Source *source;
    const PictureOptions *options;
    Study *study; // the build's own; replaced if the compiler takes other branches than predicted

    Program *program;
    Widened lanes;        // of OpenCL C that asks for them on a CPU; otherwise zeros
    GString *diagnostics; // the compiler's errors and warnings, at the user's lines; the caller may empty it
    int prelude_lines;    // before the source's first line, in the program that was built last
    bool has_compiled;    // since the caller last cleared this; false if all came from a cache
    double seconds;       // spent since the caller last cleared this
} Build;

// Whether OpenCL C asks for lanes, on a device that has them.
bool build_wants_lanes(const Build *build);

// What --lanes makes of the source, whether or not the job asks for that.
Widened build_widen(const Build *build);

// The diagnostics are there whether or not it succeeds.
bool build_program(Build *build, Error *error);

// The same source between lines of our own, either of which may be NULL. The program has no signatures, and
// lasts until programs_tidy(). Warnings are not told again.
Program *build_variant(Build *build, const char *before, const char *after, Error *error);

// Accepts a build that has failed, or never begun.
void build_clear(Build *build);
