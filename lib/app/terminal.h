// Turns pictures into what a terminal can draw, through chafa.
#pragma once

#include "image/image.h"

#include <chafa.h>

typedef struct {
    ChafaTermInfo *info;
    ChafaPixelMode pixels;
    ChafaCanvasMode colors;
    int columns, rows;
    int cell_width, cell_height;
} Terminal;

// Goes by the environment, in which $RUNCL_SHOW has the last word. What is not a terminal gets blocks.
bool terminal_open(Terminal *terminal, int fd, Error *error);

// Accepts a zeroed one.
void terminal_clear(Terminal *terminal);

// Reads the window's size again: the terminal's, else $COLUMNS and $LINES, else 80x24.
void terminal_measure(Terminal *terminal, int fd);

// Appends the picture, as large as fits the window's width and *rows, which becomes the rows that it takes.
// It is drawn from the cursor, which must be in the first column and ends up anywhere.
bool terminal_draw(const Terminal *terminal, const Image *floats, Tone tone, int *rows, GString *text,
                   Error *error);

// What removes the picture whose corner is at the cursor, where drawing over it would not.
const char *terminal_eraser(const Terminal *terminal);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terminal, terminal_clear)
