// A stand-in for Shadertoy's font.
#pragma once

#include "image/image.h"

// Draws ASCII into a square of 16x16 cells of RGBA bytes, in the order of the codes from the top left. Red is
// the ink, alpha is 0.5 plus the distance from it in cells, and green and blue are that distance's gradient.
void font_draw_atlas(const Image *picture);
