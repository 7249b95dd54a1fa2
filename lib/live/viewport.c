#include "live/viewport.h"

#include <math.h>

#define MIN_SCALE 0.01
#define MAX_SCALE 128

void viewport_measure(Viewport *viewport, Point window, Point picture) {
    if (picture.x != viewport->picture.x || picture.y != viewport->picture.y) viewport->is_moved = false;
    viewport->window = window;
    viewport->picture = picture;
    if (!viewport->is_moved) viewport_fit(viewport);
}

void viewport_fit(Viewport *viewport) {
    Point window = viewport->window;
    Point picture = viewport->picture;
    double scale = fmin(window.x / picture.x, window.y / picture.y);
    viewport->is_moved = false;
    viewport->scale = scale;
    viewport->corner =
        (Point){round((window.x - picture.x * scale) / 2), round((window.y - picture.y * scale) / 2)};
}

void viewport_move(Viewport *viewport, Point by) {
    viewport->is_moved = true;
    viewport->corner.x += by.x;
    viewport->corner.y += by.y;
}

void viewport_zoom(Viewport *viewport, double factor, Point around) {
    double scale = fmin(fmax(viewport->scale * factor, MIN_SCALE), MAX_SCALE);
    double growth = scale / viewport->scale - 1;
    viewport->scale = scale;
    viewport_move(viewport, (Point){(viewport->corner.x - around.x) * growth,
                                    (viewport->corner.y - around.y) * growth});
}

Point viewport_fraction(const Viewport *viewport, Point place) {
    return (Point){(place.x - viewport->corner.x) / (viewport->picture.x * viewport->scale),
                   (place.y - viewport->corner.y) / (viewport->picture.y * viewport->scale)};
}
