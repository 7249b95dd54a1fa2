// Which command runcl carries out, and what it prints.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The sample that --probe looks for.
typedef enum { HUNT_NONE, HUNT_NAN, HUNT_BRIGHTEST } Hunt;

// Zero or NULL means "not given", except where a comment says otherwise.
typedef struct {
    bool help, version, list, describe;
    bool emit_cl;
    char *unpack; // the folder
    bool quiet, json, strict;

    bool watch, show, serve, window;
    int port;

    bool check, probe;
    int probe_x, probe_y;
    Hunt hunt;                   // in place of a probe
    char *expect;                // the reference picture
    GPtrArray *expected_buffers; // of BufferFile
    double tolerance_levels;     // always set
    bool tolerance_is_given;

    bool bench, tune;
    char *rival; // the second source of --bench

    char *each; // the setting whose value is a glob or a folder
    char *replay;
    GPtrArray *sweeps; // of "NAME=A:B:N", unparsed
    bool merge;
    GPtrArray *parts; // of paths, for --merge
} CommandOptions;

// Whether there is a live view with a pointer and keys of its own.
static inline bool command_is_interactive(const CommandOptions *command) {
    return command->serve || command->window;
}
