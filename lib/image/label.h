// Short texts on pictures, in a small font that has what names and numbers need.
#pragma once

#include "image/image.h"

// The cell of one character, at scale 1.
#define LABEL_WIDTH 6
#define LABEL_HEIGHT 11

// Draws one line in white on a picture of grey bytes, and leaves out what does not fit.
void label_draw(const Image *grey, int left, int top, int scale, const char *text);
