// Carries out a viewer's wishes. All views speak JSON, whose fields docs/live.md lists.
#pragma once

#include "live/loop.h"

// Does all that the order asks, or nothing.
bool loop_order(Loop *loop, json_t *order, Error *error);

// The order for a key that all views share, or NULL.
json_t *order_for_key(int key);
