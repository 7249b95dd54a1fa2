// A built program, with all that its build found out. compile.h makes them.
#pragma once

#include "base/hash.h"
#include "plan/signature.h"

typedef struct {
    struct _cl_program *handle;
    Hash key;
    Signatures signatures;
    char *log;       // the driver's, which holds the warnings
    bool is_new;     // this job had to compile it
    bool is_unsaved; // and the cache should get it
} Program;

// An empty one, with one reference.
Program *program_new(void);

Program *program_ref(Program *program);

// Accepts NULL.
void program_unref(Program *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_unref)
