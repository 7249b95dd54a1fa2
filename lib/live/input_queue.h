// The mouse and the keyboard on their way to the kernels. Each frame takes one entry, so that a click or a
// key is seen however quick it was. Moves that no frame had time for are merged.
#pragma once

#include "protocol/description.h"

#define KEYBOARD_PARAMETER "keys"

// Starts zeroed.
typedef struct {
    GQueue entries; // each is an object of values
    bool ends_in_move;
    bool is_down;
    int click[2]; // where the button last went down
} InputQueue;

typedef struct {
    int x, y; // in the picture's pixels, as the kernel counts them
    bool is_down;
} MouseEvent;

void input_queue_add_mouse(InputQueue *queue, const Description *description, MouseEvent mouse);

// `held` is an array of JavaScript's key codes, of which the last four count.
bool input_queue_add_keys(InputQueue *queue, const Description *description, const json_t *held,
                          Error *error);

static inline bool input_queue_waits(const InputQueue *queue) {
    return queue->entries.length > 0;
}

// Moves the oldest entry into the values. Returns whether there was one.
bool input_queue_take(InputQueue *queue, const Description *description, json_t *values);

void input_queue_clear(InputQueue *queue);

// Whether the job takes real keys.
static inline bool description_takes_keys(const Description *description) {
    return description && description->reads_keyboard &&
           description_parameter(description, KEYBOARD_PARAMETER);
}
