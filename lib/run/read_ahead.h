// Decodes the pictures of --each on all cores, ahead of the device, and sends them to it. Only a few files
// are in hand at a time, so memory does not grow with their number.
#pragma once

#include "engine/engine.h"

typedef struct ReadAhead ReadAhead;

typedef struct {
    Device *device;
    const char *name; // of the input
    bool hashes, sends_bytes;
} ReadAheadSetup;

// The paths outlive it.
ReadAhead *read_ahead_new(const GPtrArray *paths, ReadAheadSetup setup);

// Waits for the next file, and lets go of the one before, with which the device must have finished. *picture
// is NULL for a file that is not named like a picture.
bool read_ahead_next(ReadAhead *ahead, const GivenPicture **picture, Error *error);

// Accepts NULL.
void read_ahead_free(ReadAhead *ahead);
