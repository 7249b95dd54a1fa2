#include "live/orders.h"

#include "base/json.h"
#include "live/steering.h"

#include <math.h>

// A field that the order lacks is NULL, or says what is so already.
typedef struct {
    json_t *set, *key, *steer, *mouse, *keys;
    const char *easing, *buffer;
    double exposure_stops;
    json_int_t frame;
    int step;
    int resets, plays, toggles;
} Order;

static bool read_order(const Loop *loop, json_t *json, Order *order, Error *error) {
    const Playhead *playhead = &loop->playhead;
    *order = (Order){.exposure_stops = NAN, .frame = playhead->frame, .plays = playhead->is_playing};
    json_error_t problem;
    if (json_unpack_ex(json, &problem, JSON_STRICT, "{s?o s?o s?o s?o s?o s?s s?s s?F s?I s?i s?b s?b s?b}",
                       "set", &order->set, "key", &order->key, "steer", &order->steer, "mouse", &order->mouse,
                       "keys", &order->keys, "easing", &order->easing, "buffer", &order->buffer, "exposure",
                       &order->exposure_stops, "frame", &order->frame, "step", &order->step, "reset",
                       &order->resets, "play", &order->plays, "toggle", &order->toggles) != 0)
        return fail(
            error, STATUS_USAGE,
            "%s; an order holds set, frame, reset, play, toggle, step, steer, mouse, keys, key, easing, "
            "buffer or exposure",
            problem.text);
    int last = MAX(playhead_limit(playhead) - 1, playhead->frame);
    if (order->frame < 0 || order->frame > last)
        return fail(error, STATUS_USAGE, "there is no frame %lld", order->frame);
    if (order->toggles) order->plays = !order->plays;
    if (order->step && playhead->is_animated) {
        order->frame = CLAMP(order->frame + order->step, playhead_lowest(playhead), last);
        order->plays = false;
    }
    if (order->resets) order->frame = playhead->first;
    return true;
}

static bool check_has_picture(const Loop *loop, Error *error) {
    return loop->preview ||
           fail(error, STATUS_USAGE, "there is no picture to point at yet; wait for the first");
}

static bool steer(const Loop *loop, const Order *order, Tuning *tuning, Error *error) {
    Gesture gesture = {.at = {0.5, 0.5}};
    if (json_unpack(order->steer, "{ss s?[FF!] s?F s?[FF!] !}", "name", &gesture.name, "moved",
                    &gesture.moved[0], &gesture.moved[1], "notches", &gesture.notches, "at", &gesture.at[0],
                    &gesture.at[1]) != 0)
        return fail(error, STATUS_USAGE, "steer holds a name, and moved [X, Y], or notches and at [X, Y]");
    if (!check_has_picture(loop, error)) return false;
    const PictureInfo *info = &loop->preview->info;
    Steered steered = {loop->description, tuning, (int)order->frame,
                       (double)info->picture_width / info->picture_height};
    g_autoptr(json_t) changes = steering_apply(steered, gesture, error);
    return changes && tuning_set(tuning, loop->description, changes, steered.frame, error);
}

static bool choose_easing(Tuning *tuning, const char *name, Error *error) {
    for (Easing easing = EASING_LINEAR; easing <= EASING_STEP; easing++)
        if (g_str_equal(name, easing_names[easing])) {
            tuning->easing = easing;
            return true;
        }
    return fail(error, STATUS_USAGE, "there is no easing '%s'; choose linear, smooth or step", name);
}

static bool tune(const Loop *loop, const Order *order, Tuning *tuning, Error *error) {
    const Description *description = loop->description;
    int frame = (int)order->frame;
    if ((order->set && !tuning_set(tuning, description, order->set, frame, error)) ||
        (order->steer && !steer(loop, order, tuning, error)) ||
        (order->key && !tuning_key(tuning, description, order->key, frame, error)) ||
        (order->easing && !choose_easing(tuning, order->easing, error)) ||
        (order->buffer && !tuning_choose_buffer(tuning, description, order->buffer, error)))
        return false;
    if (isnan(order->exposure_stops)) return true;
    tuning->exposure_stops = order->exposure_stops;
    return fabs(order->exposure_stops + (description ? description->exposure_stops : 0)) <=
               JOB_MAX_EXPOSURE_STOPS ||
           fail(error, STATUS_USAGE, "keep the exposure within %d stops", JOB_MAX_EXPOSURE_STOPS);
}

// Past the picture's edge, the mouse slides along that edge.
static int pixel_at(double fraction, int side) {
    return (int)CLAMP(floor(fraction * side), 0, side - 1);
}

static bool read_mouse(const Loop *loop, json_t *json, MouseEvent *mouse, Error *error) {
    double x = 0;
    double y = 0;
    int is_down = false;
    if (json_unpack(json, "[FFb!]", &x, &y, &is_down) != 0)
        return fail(error, STATUS_USAGE, "mouse is [X, Y, true or false], in fractions of the picture");
    if (!check_has_picture(loop, error)) return false;
    if (!loop->description->takes_mouse)
        return fail(error, STATUS_USAGE, "no kernel takes mouse; add it to one");
    const PictureInfo *info = &loop->preview->info;
    int row = pixel_at(y, info->picture_height);
    *mouse = (MouseEvent){pixel_at(x, info->picture_width),
                          loop->description->is_flipped ? info->picture_height - 1 - row : row, is_down};
    return true;
}

static void expose_preview(Loop *loop) {
    g_autoptr(Preview) before = loop->preview;
    loop->preview = preview_exposed(before, loop->tuning.exposure_stops);
}

// The loop has the order's tuning already, and had `before`.
static void ask_for_pictures(Loop *loop, const Order *order, const Tuning *before) {
    Playhead *playhead = &loop->playhead;
    bool has_new_keyframes = !json_equal(before->keyframes, loop->tuning.keyframes);
    bool has_new_values = order->set || tuning_has_other_values(before, &loop->tuning);
    int frame_before = playhead->frame;
    // Otherwise a slider would leave a keyframe in each frame that goes by.
    bool plays = order->plays && !has_new_keyframes;
    playhead->frame = (int)order->frame;
    if (has_new_keyframes)
        playhead_configure(playhead, loop->description, json_object_size(loop->tuning.keyframes) > 0);
    if (plays != playhead->is_playing) playhead_play(playhead, plays);

    // A simulation takes new values with its next frame if it is under way, or if a replay would lose what
    // the hand has done: this frame again would start it over.
    bool goes_on = playhead->is_stateful && (loop_is_playing(loop) || loop->viewed.has_input);
    bool has_other_buffer = !g_str_equal(before->buffer, loop->tuning.buffer);
    bool needs_picture = order->resets || playhead->frame != frame_before || (has_new_values && !goes_on);
    loop->needs.picture |= needs_picture;
    // Each move of a slider must change the same keyframe, so that waits for a step.
    loop->needs.next_frame |= has_new_values && goes_on && !has_new_keyframes;
    loop->needs.restart |= order->resets;
    loop->needs.look |= has_other_buffer;
    bool may_help =
        needs_picture || has_new_values || has_other_buffer || plays || order->mouse || order->keys;
    if (may_help && loop->state == LOOP_RENDER_FAILED) loop->state = LOOP_READY;
    if (loop->preview && !has_other_buffer && before->exposure_stops != loop->tuning.exposure_stops)
        expose_preview(loop);
}

bool loop_order(Loop *loop, json_t *json, Error *error) {
    Order order;
    MouseEvent mouse = {0};
    g_auto(Tuning) tuning = tuning_copy(&loop->tuning);
    if (!read_order(loop, json, &order, error) || !tune(loop, &order, &tuning, error) ||
        (order.mouse && !read_mouse(loop, order.mouse, &mouse, error)) ||
        (order.keys && !input_queue_add_keys(&loop->inputs, loop->description, order.keys, error)))
        return false;
    if (order.mouse) input_queue_add_mouse(&loop->inputs, loop->description, mouse);
    g_auto(Tuning) before = loop->tuning;
    loop->tuning = tuning;
    tuning = (Tuning){0};
    ask_for_pictures(loop, &order, &before);
    return true;
}

json_t *order_for_key(int key) {
    if (key == ' ') return json_pack("{sb}", "toggle", true);
    if (key == 'r') return json_pack("{sb}", "reset", true);
    return key == ',' || key == '.' ? json_pack("{si}", "step", key == '.' ? 1 : -1) : NULL;
}
