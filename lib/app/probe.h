// What --probe prints. `trace` is the text of MESSAGE_TRACE, or NULL.
#pragma once

#include "options/job.h"
#include "protocol/messages.h"

// Prints the trace, and then the floats of the probed pixel.
void probe_print(const Job *flags, const Image *floats, const char *trace);

// The same, as a member for --json.
json_t *probe_to_json(const Job *flags, const Image *floats, const char *trace);

// These two do as much for --probe nan and --probe brightest.
void finding_print(const Job *flags, const FindingInfo *finding, const char *trace);
json_t *finding_to_json(const FindingInfo *finding, const char *trace);
