// Warnings about a job's picture, which --strict turns into a failure, and notes, which -q leaves out. The
// supervisor prints each text once, however often it is sent.
#pragma once

#include "run/run.h"

void run_warn(Run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);
void run_note(Run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);
