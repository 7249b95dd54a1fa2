// What a job is told although it runs: warnings about its picture, which --strict turns into a failure, and
// notes, which -q leaves out. The supervisor prints each text once, however often it is sent.
#pragma once

#include "run/run.h"

void run_warn(Run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);
void run_note(Run *run, const char *format, ...) G_GNUC_PRINTF(2, 3);

// All that is worth saying once the engine is prepared, and once its frames are done.
void remarks_before_frames(Run *run);
void remarks_after_frames(Run *run);
