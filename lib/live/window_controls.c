#include "live/window_controls.h"

#include "base/clock.h"
#include "live/key_codes.h"
#include "live/orders.h"

#include <math.h>

#define ARROW_STEP 8 // of the window's pixels, or else one of the picture's
#define PAN_STEP 40
#define VIEW_ZOOM_A_NOTCH 1.25
#define EXPOSURE_STEP 0.5
#define NEWS_LAG_SECONDS 0.5

static json_t *field(const Controls *controls, const char *name) {
    return json_object_get(controls->news->state, name);
}

static void send_order(Controls *controls, json_t *order) {
    json_array_append_new(controls->orders, order);
}

// What a plain drag moves: "mouse", the name of a parameter, or NULL for the view.
static const char *drag_target(const Controls *controls) {
    json_t *drags = field(controls, "drags");
    json_t *drag = json_array_get(drags, controls->chosen_drag % MAX(json_array_size(drags), 1));
    return json_string_value(json_object_get(drag, "name"));
}

static DragKind drag_kind(const Controls *controls) {
    const char *target = drag_target(controls);
    if (!target || (controls->display->sdl.SDL_GetModState() & KMOD_SHIFT)) return DRAG_VIEW;
    return g_str_equal(target, "mouse") ? DRAG_MOUSE : DRAG_PARAMETER;
}

static Point pointer_fraction(const Controls *controls) {
    return viewport_fraction(&controls->display->viewport, controls->pointer);
}

static void send_mouse(Controls *controls, bool is_down) {
    Point at = pointer_fraction(controls);
    send_order(controls, json_pack("{s[ffb]}", "mouse", at.x, at.y, is_down));
}

static void move_view(Controls *controls, Point by) {
    viewport_move(&controls->display->viewport, by);
    controls->needs_drawing = true;
}

static void zoom_view(Controls *controls, double factor, Point around) {
    viewport_zoom(&controls->display->viewport, factor, around);
    controls->needs_drawing = true;
}

static void press(Controls *controls, DragKind kind) {
    if (controls->drag) return;
    Point at = pointer_fraction(controls);
    bool is_on_picture = at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1;
    controls->drag = kind == DRAG_MOUSE && !is_on_picture ? DRAG_VIEW : kind;
    if (controls->drag == DRAG_MOUSE) send_mouse(controls, true);
}

static void release(Controls *controls) {
    if (controls->drag == DRAG_MOUSE) send_mouse(controls, false);
    controls->drag = DRAG_NONE;
}

static void move_pointer(Controls *controls, Point to) {
    Point by = {to.x - controls->pointer.x, to.y - controls->pointer.y};
    if (by.x == 0 && by.y == 0) return;
    Point before = pointer_fraction(controls);
    controls->pointer = to;
    Point after = pointer_fraction(controls);
    controls->display->divider = to.x;
    controls->needs_drawing |= controls->display->pinned != NULL;
    if (controls->drag == DRAG_VIEW) move_view(controls, by);
    if (controls->drag == DRAG_MOUSE) send_mouse(controls, true);
    if (controls->drag == DRAG_PARAMETER)
        send_order(controls, json_pack("{s{ss s[ff]}}", "steer", "name", drag_target(controls), "moved",
                                       after.x - before.x, after.y - before.y));
}

static void turn_wheel(Controls *controls, double notches) {
    Point at = pointer_fraction(controls);
    if (drag_kind(controls) == DRAG_PARAMETER)
        send_order(controls, json_pack("{s{ss sf s[ff]}}", "steer", "name", drag_target(controls), "notches",
                                       notches, "at", at.x, at.y));
    else
        zoom_view(controls, pow(VIEW_ZOOM_A_NOTCH, notches), controls->pointer);
}

static void take_arrow(Controls *controls, Point direction, bool has_shift) {
    Display *display = controls->display;
    if (has_shift) {
        move_view(controls, (Point){-direction.x * PAN_STEP, -direction.y * PAN_STEP});
        return;
    }
    double step = fmax(round(display->viewport.scale), ARROW_STEP);
    move_pointer(controls,
                 (Point){controls->pointer.x + direction.x * step, controls->pointer.y + direction.y * step});
    display->sdl.SDL_WarpMouseInWindow(display->window, (int)controls->pointer.x, (int)controls->pointer.y);
}

static void recall_looking(Controls *controls) {
    double now = clock_seconds();
    bool news_may_lag = now - controls->looking.at < NEWS_LAG_SECONDS;
    controls->looking.at = now;
    if (news_may_lag) return;
    json_t *buffers = field(controls, "buffers");
    controls->looking.exposure_stops = json_number_value(field(controls, "exposure"));
    controls->looking.buffer = 0;
    for (size_t i = 0; i < json_array_size(buffers); i++)
        if (json_equal(json_array_get(buffers, i), field(controls, "buffer")))
            controls->looking.buffer = i + 1;
}

static void show_next_buffer(Controls *controls) {
    recall_looking(controls);
    json_t *buffers = field(controls, "buffers");
    const char *name = json_string_value(json_array_get(buffers, controls->looking.buffer));
    controls->looking.buffer = name ? controls->looking.buffer + 1 : 0;
    if (json_array_size(buffers) > 0) controls->looking.exposure_stops = 0;
    send_order(controls, json_pack("{ss}", "buffer", name ? name : ""));
}

static void expose(Controls *controls, double stops) {
    recall_looking(controls);
    controls->looking.exposure_stops += stops;
    send_order(controls, json_pack("{sf}", "exposure", controls->looking.exposure_stops));
}

// A clipboard is emptied when its window closes, so the command is printed too.
static void copy_command(const Controls *controls) {
    const char *command = json_string_value(field(controls, "command"));
    if (!command) return;
    controls->display->sdl.SDL_SetClipboardText(command);
    fprintf(stderr, "%s\n", command);
    const char *remark = json_string_value(field(controls, "remark"));
    if (remark) fprintf(stderr, "runcl: note: %s\n", remark);
}

static void take_picture_key(Controls *controls, SDL_Keysym key) {
    Viewport *viewport = &controls->display->viewport;
    Point middle = {viewport->window.x / 2, viewport->window.y / 2};
    bool has_shift = (key.mod & KMOD_SHIFT) != 0;
    switch (key.sym) {
    case SDLK_PLUS:
    case SDLK_KP_PLUS:
    case SDLK_EQUALS: zoom_view(controls, 2, middle); break;
    case SDLK_MINUS:
    case SDLK_KP_MINUS: zoom_view(controls, 0.5, middle); break;
    case SDLK_1: zoom_view(controls, 1 / viewport->scale, middle); break;
    case SDLK_0: viewport_fit(viewport); break;
    case SDLK_LEFT: take_arrow(controls, (Point){-1, 0}, has_shift); break;
    case SDLK_RIGHT: take_arrow(controls, (Point){1, 0}, has_shift); break;
    case SDLK_UP: take_arrow(controls, (Point){0, -1}, has_shift); break;
    case SDLK_DOWN: take_arrow(controls, (Point){0, 1}, has_shift); break;
    case SDLK_RETURN: press(controls, drag_kind(controls)); break;
    case SDLK_PAGEUP: turn_wheel(controls, 1); break;
    case SDLK_PAGEDOWN: turn_wheel(controls, -1); break;
    case SDLK_b: show_next_buffer(controls); break;
    case SDLK_p: display_toggle_pin(controls->display); break;
    case SDLK_d: controls->chosen_drag++; break;
    case SDLK_LEFTBRACKET: expose(controls, -EXPOSURE_STEP); break;
    case SDLK_RIGHTBRACKET: expose(controls, EXPOSURE_STEP); break;
    default: break;
    }
}

static void take_shortcut(Controls *controls, SDL_Keysym key) {
    Display *display = controls->display;
    bool is_full = (display->sdl.SDL_GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN) != 0;
    if (key.sym == SDLK_f || key.sym == SDLK_F11 || (key.sym == SDLK_ESCAPE && is_full))
        display->sdl.SDL_SetWindowFullscreen(display->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    else if (key.sym == SDLK_ESCAPE)
        display_close_warnings(display, controls->news);
    if (key.sym == SDLK_c) copy_command(controls);
    controls->wants_to_quit |= key.sym == SDLK_q;
    json_t *order = order_for_key(key.sym);
    if (order) send_order(controls, order);
    if (controls->news->preview) take_picture_key(controls, key);
    controls->needs_drawing = true;
}

static void hold_key(Controls *controls, int code, bool is_held) {
    json_t *held = controls->held_keys;
    size_t place = 0;
    while (place < json_array_size(held) && json_integer_value(json_array_get(held, place)) != code) place++;
    if (code == 0 || is_held == (place < json_array_size(held))) return;
    if (is_held)
        json_array_append_new(held, json_integer(code));
    else
        json_array_remove(held, place);
    send_order(controls, json_pack("{so}", "keys", json_copy(held)));
}

// A shader that reads the keyboard gets the keys, and runcl's own then need Ctrl. SDL lets go of all keys
// when the window loses the focus.
static void take_key(Controls *controls, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    bool is_down = event->state == SDL_PRESSED;
    bool is_own = (key.mod & KMOD_CTRL) || key.sym == SDLK_F11 || key.sym == SDLK_ESCAPE;
    if (!is_down && key.sym == SDLK_RETURN) release(controls);
    if (!is_down || (json_is_true(field(controls, "keyboard")) && !is_own))
        hold_key(controls, javascript_key_code(key.sym), is_down);
    else
        take_shortcut(controls, key);
}

static void take_button(Controls *controls, const SDL_MouseButtonEvent *event) {
    if (event->button != SDL_BUTTON_LEFT && event->button != SDL_BUTTON_MIDDLE) return;
    bool is_down = event->state == SDL_PRESSED;
    move_pointer(controls, (Point){event->x, event->y});
    controls->display->sdl.SDL_CaptureMouse(is_down);
    if (is_down)
        press(controls, event->button == SDL_BUTTON_LEFT ? drag_kind(controls) : DRAG_VIEW);
    else
        release(controls);
}

void controls_take(Controls *controls, const SDL_Event *event) {
    if (event->type == SDL_QUIT) controls->wants_to_quit = true;
    if (event->type == SDL_WINDOWEVENT) controls->needs_drawing = true;
    if (!controls->news) return;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) take_key(controls, &event->key);
    if (!controls->news->preview) return;
    if (event->type == SDL_MOUSEMOTION) move_pointer(controls, (Point){event->motion.x, event->motion.y});
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        take_button(controls, &event->button);
    if (event->type == SDL_MOUSEWHEEL && event->wheel.y) turn_wheel(controls, event->wheel.y);
}

char *controls_title(const Controls *controls) {
    const Preview *preview = controls->news->preview;
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%s - %s", json_string_value(field(controls, "name")),
                    json_string_value(field(controls, "status")));
    if (!preview) return g_string_free(title, false);
    if (*preview->tuning.buffer) g_string_append_printf(title, ", %s", preview->tuning.buffer);
    if (json_is_object(field(controls, "timeline")))
        g_string_append_printf(title, ", frame %d", preview->info.frame);
    if (preview->info.samples) g_string_append_printf(title, ", %d samples", preview->info.samples);
    if (preview->tuning.exposure_stops != 0)
        g_string_append_printf(title, ", %+g stops", preview->tuning.exposure_stops);
    if (json_array_size(field(controls, "drags")) > 1)
        g_string_append_printf(title, ", drags %s", drag_target(controls));
    Point at = pointer_fraction(controls);
    int x = (int)floor(at.x * preview->floats.width);
    int y = (int)floor(at.y * preview->floats.height);
    g_autofree char *floats = preview_pixel_text(preview, x, y);
    if (floats) g_string_append_printf(title, " - %d,%d: %s", x, y, floats);
    return g_string_free(title, false);
}
