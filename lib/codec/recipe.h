// Where a PNG keeps the text that --embed stores: a compressed iTXt chunk.
#pragma once

#define RECIPE_KEYWORD "runcl"
#define RECIPE_MAX_BYTES (64 << 20)
