#pragma once

#include "options/job.h"
#include "protocol/messages.h"

// Prints the lines of MESSAGE_TRACE, which may be NULL, and then the floats of the probed pixel.
void probe_print(const Job *flags, const Image *floats, const char *trace);

// The same, as a member for --json.
json_t *probe_to_json(const Job *flags, const Image *floats, const char *trace);
