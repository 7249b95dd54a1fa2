// How linear light becomes display values. The formulas are in kernels/host/tone.h, which devices share.
#pragma once

// The numbers are those that kernels/host/tone.h expects.
typedef enum { TONE_NONE, TONE_SRGB, TONE_REINHARD, TONE_ACES } ToneCurve;

// Zero leaves values alone.
typedef struct {
    ToneCurve curve;
    double exposure_stops;
} Tone;
