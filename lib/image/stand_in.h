// Pictures that are made up, to stand in for files that are missing. Those of surfaces repeat seamlessly.
#pragma once

#include "image/image.h"

typedef enum {
    PATTERN_MOTTLED,
    PATTERN_WOOD,
    PATTERN_STONES,
    PATTERN_STARS,
    PATTERN_STREET,
    PATTERN_FIGURE, // on a plain ground of the first colour
    PATTERN_SPRITES,
    PATTERN_GREY_NOISE,
    PATTERN_NOISE, // green and alpha are red and blue, moved 37 columns to the right and 17 rows down
    PATTERN_BLUE_NOISE,
    PATTERN_BAYER,
    PATTERN_FONT,
    PATTERN_SURROUNDINGS, // of a cube map
    PATTERN_BLURRED_SURROUNDINGS,
} Pattern;

typedef struct {
    Pattern pattern;
    int width, height;
    uint32_t dark, light; // colours, as 0xRRGGBB
} StandIn;

// Makes a picture of RGBA bytes. `layer` is the face of a cube map or the slice of a volume.
bool stand_in_draw(const StandIn *look, uint32_t seed, int layer, Image *picture, Error *error);
