#include "image/sheet.h"

#include "image/convert.h"
#include "image/label.h"

#include <string.h>

#define GAP 6
#define PAPER 32
#define PIXELS_A_SCALE 150 // of a cell's width, for each step in the size of the text

static void paste(const Image *picture, const Image *onto, int left, int top) {
    Image part = image_rows(onto, top, picture->height);
    part.top_row += (size_t)left * image_pixel_bytes(onto);
    part.width = picture->width;
    image_convert(picture, &part, NULL, 0, NULL);
}

static Image paper_new(int width, int height) {
    size_t bytes = (size_t)width * (size_t)height;
    Image paper = image_view(memset(g_malloc(bytes), PAPER, bytes), width, height, SCALAR_U8, 1);
    paper.storage = g_bytes_new_take(paper.top_row, bytes);
    return paper;
}

bool sheet_new(Sheet *sheet, const Image *cell, int columns, int rows, int lines, int characters,
               Error *error) {
    int text_width = MAX(characters, 1) * LABEL_WIDTH;
    int scale = MAX(MIN(cell->width / text_width, MIN(cell->width, 2 * cell->height) / PIXELS_A_SCALE), 1);
    int caption_height = lines * LABEL_HEIGHT * scale + GAP / 2;
    *sheet = (Sheet){.columns = columns,
                     .slot_width = MAX(cell->width, text_width) + GAP,
                     .slot_height = cell->height + caption_height + GAP,
                     .caption_height = caption_height,
                     .text_scale = scale};
    int64_t width = (int64_t)columns * sheet->slot_width + GAP;
    int64_t height = (int64_t)rows * sheet->slot_height + GAP;
    if (!image_check_size(width, height, error) ||
        !image_new(&sheet->image, (int)width, (int)height, cell->type, cell->channels, error))
        return false;
    g_auto(Image) paper = paper_new((int)width, 1);
    paper.height = (int)height;
    paper.row_bytes = 0; // every row is the same
    paste(&paper, &sheet->image, 0, 0);
    return true;
}

void sheet_put(const Sheet *sheet, int index, const Image *cell, char *const *caption) {
    int left = GAP + index % sheet->columns * sheet->slot_width;
    int top = GAP + index / sheet->columns * sheet->slot_height;
    paste(cell, &sheet->image, left, top);
    g_auto(Image) paper = paper_new(sheet->slot_width - GAP, sheet->caption_height);
    for (int line = 0; caption[line]; line++)
        label_draw(&paper, 0, GAP / 2 + (1 + line * LABEL_HEIGHT) * sheet->text_scale, sheet->text_scale,
                   caption[line]);
    paste(&paper, &sheet->image, left, top + cell->height);
}

void sheet_clear(Sheet *sheet) {
    image_clear(&sheet->image);
}
