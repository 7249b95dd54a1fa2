// Judges two GIFs of one film by how far they are from its frames.
#pragma once

#include "image/image.h"

// Whether no frame of the second is visibly worse than the first's; false also if one cannot be read.
// `original` is the options with which ffmpeg reads the frames. The GIFs are named by URLs without spaces.
bool gif_looks_as_good(const char *original, const char *first, const char *second, Image shape);
