// What an engine must know beyond the picture's options.
#pragma once

#include <stdbool.h>

// Zero is an ordinary render.
typedef struct {
    bool is_checked;    // it runs under Oclgrind, from which padding and large inputs would hide faults
    bool hashes_inputs; // for recipes and checkpoints
    bool wants_16_bits; // an output image of integers gets them, unless an input picture says otherwise
    int max_width, max_height; // unless 0; both together keep the proportions
    int max_samples;           // unless 0
} EngineSetup;
