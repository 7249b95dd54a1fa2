// Looks at single samples before they join the mean, for --probe.
#pragma once

#include "engine/renderer.h"

// Starts zeroed. Its functions take the renderer just after a sample, and always the same renderer.
typedef struct {
    Kernel *peek, *inspect;
    Memory *value, *records;
    bool has_records; // of the present band
} Inspector;

// The sample's value at the traced pixel. Waits for the device.
bool inspector_peek(Inspector *inspector, Renderer *renderer, float value[4], Error *error);

// Enters the sample in the hunt that the setup asks for.
bool inspector_add(Inspector *inspector, Renderer *renderer, int sample, Error *error);

// The best of the band's samples.
bool inspector_find(Inspector *inspector, const Renderer *renderer, Finding *finding, Error *error);

void inspector_clear(Inspector *inspector);
