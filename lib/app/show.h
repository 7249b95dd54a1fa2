// Pictures in the flow of standard output, as --show draws them when it does not own the screen.
#pragma once

#include "app/command.h"
#include "app/terminal.h"

typedef struct {
    const Command *command; // the caller sets this, and zeroes the rest
    Terminal terminal;
    int rows;         // of the last picture, which the next is drawn over on a terminal
    double time_zero; // the clock's reading when the film's time was 0
} Showing;

// Does nothing without --show.
bool showing_open(Showing *showing, Error *error);
void showing_clear(Showing *showing);

bool showing_draw(Showing *showing, const Image *floats, Tone tone, Error *error);

// Draws a MESSAGE_PICTURE when its time has come, and ignores other messages.
bool showing_take(Showing *showing, const Message *message, Error *error);

// Writes to standard output, and flushes.
bool show_text(const GString *text, Error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Showing, showing_clear)
