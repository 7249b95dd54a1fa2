// The whole terminal as the view of --watch --show: the picture, a status line and messages, with keys.
#pragma once

#include "app/terminal.h"
#include "live/loop.h"

#include <termios.h>

typedef struct {
    Terminal terminal;
    const char *address; // of the page, or NULL
    int signals;         // a signalfd for resizing and Ctrl-Z
    int keys;            // standard input, or -1
    int printed;         // collects a kernel's printf, or -1 if that does not go to the terminal
    struct termios modes;
    bool is_entered;
    char *remarks; // what the kernel printed, and the probe
    int64_t drawn_serial;
    int drawn_room, drawn_rows;
    int drawn_width, drawn_height;
} Screen;

// Before any thread is started, since it blocks signals. It leaves the terminal alone as yet.
bool screen_open(Screen *screen, Error *error);

void screen_enter(Screen *screen);

// Gives the terminal back as it was. Accepts a zeroed screen.
void screen_close(Screen *screen);

// Keeps the kernel's printf and the probe, for the picture that has just come.
void screen_take_remarks(Screen *screen, const Loop *loop);

bool screen_draw(Screen *screen, const Loop *loop, Error *error);

// When Screen.signals or Screen.keys is readable. The latter returns false if the user quits.
void screen_take_signal(Screen *screen, const Loop *loop);
bool screen_take_keys(Screen *screen, Loop *loop);
