// The files that a job reads, as far as they are known yet.
#pragma once

#include "run/run.h"

// Sends them as MESSAGE_FILES, with those that were looked for in vain.
void files_read_send(Run *run);

// Fails if the job would write to one of them.
bool files_read_protect(const Run *run, Error *error);
