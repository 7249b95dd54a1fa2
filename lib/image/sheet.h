// A contact sheet: pictures of one size in a grid, each with a caption below.
#pragma once

#include "image/image.h"

typedef struct {
    Image image;
    int columns;
    int slot_width, slot_height, caption_height, text_scale;
} Sheet;

// `cell` gives the size, type and channels of the pictures. Captions have up to `lines` of `characters`.
bool sheet_new(Sheet *sheet, const Image *cell, int columns, int rows, int lines, int characters,
               Error *error);

// `index` counts along the rows. `caption` ends with NULL.
void sheet_put(const Sheet *sheet, int index, const Image *cell, char *const *caption);

// Accepts a zeroed one.
void sheet_clear(Sheet *sheet);
