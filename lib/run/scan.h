// Counts the pixels that are no finite numbers, whatever the output would make of them: for --strict and
// --expect.
#pragma once

#include "run/run.h"

// Starts zeroed.
typedef struct {
    Readback *readback; // NULL until a band of floats is searched
    uint64_t band_first_pixel;
    Faults nans, infinities;
} Scan;

// Adds those of the present band.
bool scan_band(Scan *scan, const Run *run, Error *error);

// Once the sinks have reported theirs: reports what was found, and frees the rest.
void scan_finish(Scan *scan, Report *report);
