// Builds programs. A device keeps its recent ones, and the disk cache keeps all.
#pragma once

#include "cl/device.h"
#include "cl/program.h"
#include "source/outline.h"

typedef struct {
    const char *text, *options;
    // The user's source within the text, and its outline as the join predicted it. Without them the program
    // gets no signatures.
    const Source *source;
    const Outline *outline;
} ProgramSource;

// The device owns the program, which lasts until programs_tidy() unless a reference is taken. If the source
// is at fault the status is STATUS_BUILD, and *log, if log is not NULL, gets the driver's log for g_free().
Program *program_build(Device *device, ProgramSource source, char **log, Error *error);

// A program of runcl's own. The name is for a message.
Program *program_build_own(Device *device, const char *name, const char *text, Error *error);

// Starts that on a thread, so that the later call finds it done. Only one is built ahead at a time.
void program_build_own_ahead(Device *device, const char *text);

// Between jobs: saves the new programs, which is slow enough to wait until the picture is out, and drops old
// ones.
void programs_tidy(Device *device);
