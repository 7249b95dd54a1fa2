// Writes stereo sound as a WAV file of 16 bits.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// These return false, with errno set, if the stream takes no more.
bool wav_write_header(FILE *stream, int rate, size_t samples);

// Each sample is a left and a right float. They are limited to -1..1, and a NaN is silence.
bool wav_write_samples(FILE *stream, const float *pairs, size_t samples);
