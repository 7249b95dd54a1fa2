// Between the live loop and the page of --serve.
#pragma once

#include "live/loop.h"
#include "live/page_state.h"

// Pins up all that the page shows.
void page_publish(PageState *page, const Loop *loop);

// Carries out an order, if one waits. Returns whether it did.
bool page_take_order(PageState *page, Loop *loop);
