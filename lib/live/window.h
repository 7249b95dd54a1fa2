// The window of --window. It has a thread of its own, so that neither a slow display nor a slow kernel holds
// up the other. These functions are for the loop's thread.
#pragma once

#include "live/news.h"

typedef struct Window Window;

// It appears with the first news that have something to show. The thread inherits the caller's blocked
// signals.
Window *window_open(Error *error);

// Accepts NULL.
void window_close(Window *window);

// Never waits: a window that is busy misses pictures.
void window_show(Window *window, News *news);

// Readable when an order waits, or one of the two answers below has changed.
int window_fd(const Window *window);

// NULL if there is none.
json_t *window_next_order(Window *window);

bool window_is_visible(const Window *window);
bool window_has_closed(const Window *window);
