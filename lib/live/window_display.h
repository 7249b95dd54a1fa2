// Draws the window: the picture, and messages over it. All of it runs on the window's thread.
#pragma once

#include "live/news.h"
#include "live/viewport.h"
#include "live/window_libraries.h"

typedef struct {
    Sdl sdl;
    Cairo cairo;
    SDL_Window *window;
    SDL_Renderer *renderer;
    Viewport viewport;
    bool is_shown, has_size;

    SDL_Texture *picture; // NULL before the first, or if the display cannot hold it
    Image picture_shape;
    int64_t picture_serial;
    SDL_Texture *pinned; // an earlier picture of the same shape, or NULL
    double divider;      // it is shown to the left of this

    SDL_Texture *panel; // NULL while there is no message
    SDL_Rect panel_place;
    char *panel_text;
    char *closed_warnings; // which the viewer does not want to see again
} Display;

// Fills a zeroed display, which must be closed even if this fails.
bool display_open(Display *display, Error *error);
void display_close(Display *display);

// Does nothing if the news show nothing new, unless the window or the view has changed.
void display_draw(Display *display, const News *news, bool has_changed);
void display_toggle_pin(Display *display);
void display_close_warnings(Display *display, const News *news);
