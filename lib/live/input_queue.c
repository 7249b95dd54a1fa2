#include "live/input_queue.h"

#include "base/json.h"
#include "live/values.h"

// A kernel that is further behind the hand than this loses the oldest entries.
#define MAX_ENTRIES 64
#define HELD_KEYS 4

static void add_entry(InputQueue *queue, json_t *entry, bool is_move) {
    if (is_move && queue->ends_in_move) json_decref(g_queue_pop_tail(&queue->entries));
    g_queue_push_tail(&queue->entries, entry);
    queue->ends_in_move = is_move;
    if (queue->entries.length <= MAX_ENTRIES) return;
    // It may hold the last word on a key or the button, which must not stay down.
    g_autoptr(json_t) oldest = g_queue_pop_head(&queue->entries);
    json_object_update_missing(g_queue_peek_head(&queue->entries), oldest);
}

static json_t *mouse_entry(const InputQueue *queue, const Description *description, MouseEvent mouse,
                           bool is_press) {
    json_t *entry = json_pack("{s[iiii]}", "mouse", mouse.x, mouse.y, mouse.is_down, 0);
    if (description->takes_click)
        json_object_set_new(entry, CLICK_NAME,
                            json_pack("[iii]", queue->click[0], queue->click[1], is_press ? 1 : -1));
    return entry;
}

void input_queue_add_mouse(InputQueue *queue, const Description *description, MouseEvent mouse) {
    bool is_move = mouse.is_down == queue->is_down;
    bool is_press = mouse.is_down && !is_move;
    queue->is_down = mouse.is_down;
    if (is_press) {
        queue->click[0] = mouse.x;
        queue->click[1] = mouse.y;
    }
    add_entry(queue, mouse_entry(queue, description, mouse, is_press), is_move);
    // A shader sees the click in one frame only, even if the hand then rests.
    if (is_press && description->takes_click)
        add_entry(queue, mouse_entry(queue, description, mouse, false), true);
}

bool input_queue_add_keys(InputQueue *queue, const Description *description, const json_t *held,
                          Error *error) {
    if (!description_takes_keys(description))
        return fail(error, STATUS_USAGE, "nothing reads the keyboard; bind it to a shader's channel");
    if (!json_is_array(held)) return fail(error, STATUS_USAGE, "keys come as an array of key codes");
    g_autoptr(json_t) codes = json_copy((json_t *)held);
    while (json_array_size(codes) > HELD_KEYS) json_array_remove(codes, 0);
    while (json_array_size(codes) < HELD_KEYS) json_array_append_new(codes, json_integer(0));
    if (!value_check(description, KEYBOARD_PARAMETER, codes, error)) return false;
    add_entry(queue, json_pack("{sO}", KEYBOARD_PARAMETER, codes), false);
    return true;
}

bool input_queue_take(InputQueue *queue, const Description *description, json_t *values) {
    g_autoptr(json_t) entry = g_queue_pop_head(&queue->entries);
    // An edit may have taken its argument away meanwhile.
    if (entry) values_change(values, description, entry, &(Error){0});
    if (!input_queue_waits(queue)) queue->ends_in_move = false;
    return entry != NULL;
}

void input_queue_clear(InputQueue *queue) {
    while (input_queue_waits(queue)) json_decref(g_queue_pop_head(&queue->entries));
}
