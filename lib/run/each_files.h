// The files of --each, and the outputs that are named after them.
#pragma once

#include "run/run.h"

// The paths, in order and never empty, for g_ptr_array_unref(); NULL if there are none.
GPtrArray *each_files_list(Run *run, Error *error);

// A job's outputs, with one file's name in them.
typedef struct {
    OutputOptions options;
    GPtrArray *texts; // that the options point to
} NamedOutputs;

// Borrows from `outputs`.
NamedOutputs named_outputs_new(const OutputOptions *outputs, const char *path);
void named_outputs_clear(NamedOutputs *named);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NamedOutputs, named_outputs_clear)
