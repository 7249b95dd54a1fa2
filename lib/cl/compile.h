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

// A kernel of runcl's own, from kernels/host/NAME.cl after `definitions`.
Program *program_build_own(Device *device, const char *name, const char *definitions, Error *error);

// Between jobs: saves the new programs, which is slow enough to wait until the picture is out, and drops old
// ones.
void programs_tidy(Device *device);
