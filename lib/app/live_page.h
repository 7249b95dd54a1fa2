// Between the live loop and the page of --serve.
#pragma once

#include "app/loop.h"
#include "live/board.h"

// Pins up all that the page shows.
void page_publish(Board *board, const Loop *loop);

// Carries out an order, if one waits. Returns whether it did.
bool page_take_order(Board *board, Loop *loop);
