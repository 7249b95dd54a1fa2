// What the driver compiles: definitions, then the joined source.
#pragma once

#include "job/plan.h"
#include "job/source.h"

#define BAND_KERNEL "runcl_band"

typedef struct {
    char *text;
    char *options;
    int prelude_lines; // before the source's first line
} ProgramText;

// `before` and `after` are whole lines of our own around the source; either may be NULL.
ProgramText program_text(const Job *job, const char *source, bool on_gpu, const char *before,
                         const char *after);

void program_text_clear(ProgramText *program);

// A kernel that calls the entry kernel with the output moved back by its own last argument, a number of
// bytes, so that a band's pixels land at the start of a small buffer. `required` is the entry kernel's
// reqd_work_group_size, or zeros.
char *band_kernel_text(const Plan *plan, const size_t required[3]);

// Definitions that make a kernel see this whole range, although only a band of it is launched.
char *band_range_text(const size_t range[2]);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProgramText, program_text_clear)
