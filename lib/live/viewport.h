// Where the picture lies in the window.
#pragma once

#include <stdbool.h>

typedef struct {
    double x, y;
} Point;

// Starts zeroed, which fits the picture to the window.
typedef struct {
    Point window, picture; // their sizes
    bool is_moved;         // by the viewer
    Point corner;          // the picture's top left
    double scale;
} Viewport;

// A picture of another size is fitted again.
void viewport_measure(Viewport *viewport, Point window, Point picture);
void viewport_fit(Viewport *viewport);
void viewport_move(Viewport *viewport, Point by);

// The picture stays where it is at `around`.
void viewport_zoom(Viewport *viewport, double factor, Point around);

// A place in the window, in fractions of the picture's width and height.
Point viewport_fraction(const Viewport *viewport, Point place);
