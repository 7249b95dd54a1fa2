// The window's keys and drags. Each either moves the view, or becomes an order for the loop.
#pragma once

#include "live/window_display.h"

typedef enum { DRAG_NONE, DRAG_VIEW, DRAG_MOUSE, DRAG_PARAMETER } DragKind;

// Set the first three fields, and zero the rest.
typedef struct {
    Display *display;
    json_t *orders;    // an array, which the caller empties
    json_t *held_keys; // an array of JavaScript's codes

    const News *news; // the caller keeps this the latest
    Point pointer;
    DragKind drag;
    // What was last ordered, and when. Until the news can know of it, the next key goes on from there.
    struct {
        double exposure_stops, at;
        size_t buffer; // 0 for the picture, and then those of the news' list
    } looking;
    size_t chosen_drag; // in the news' list
    bool needs_drawing, wants_to_quit;
} Controls;

void controls_take(Controls *controls, const SDL_Event *event);

// The source, its status, and the floats under the pointer, for g_free().
char *controls_title(const Controls *controls);
