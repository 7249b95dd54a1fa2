// The spectrum and the wave of a sound, as the AnalyserNode of Web Audio gives them by default.
#pragma once

#include "base/error.h"

#include <stdint.h>

#define ANALYSER_WIDTH 512

typedef struct Analyser Analyser;

// Decodes the whole file. Failures are STATUS_USAGE and name it.
Analyser *analyser_open(const char *path, Error *error);

// Fills ANALYSER_WIDTH bytes of each. They depend on the time alone, and not on earlier calls.
void analyser_read(Analyser *analyser, double seconds, uint8_t *spectrum, uint8_t *wave);

// Accepts NULL.
void analyser_free(Analyser *analyser);
