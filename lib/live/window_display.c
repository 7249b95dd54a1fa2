#include "live/window_display.h"

#include "image/convert.h"

#include <math.h>
#include <string.h>

#define FIRST_WIDTH 800
#define FIRST_HEIGHT 450
#define MIN_LONG_SIDE 480 // a smaller picture starts magnified

#define FONT_PIXELS 14
#define LETTER_WIDTH (0.62 * FONT_PIXELS) // at most, in the usual monospaced fonts
#define LINE_HEIGHT 19
#define PADDING 10

bool display_open(Display *display, Error *error) {
    Sdl *sdl = &display->sdl;
    if (!window_libraries_load(sdl, &display->cairo, error)) return false;
    sdl->SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl->SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl->SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl->SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Where there is no display, SDL may fall back on a driver whose windows nobody sees.
    const char *const unseen[] = {"offscreen", "dummy", "evdev", NULL};
    if (sdl->SDL_Init(SDL_INIT_VIDEO) != 0 || g_strv_contains(unseen, sdl->SDL_GetCurrentVideoDriver()))
        return fail(error, STATUS_USAGE,
                    "--window finds no display; set DISPLAY or WAYLAND_DISPLAY, or use --serve");
    sdl->SDL_StopTextInput();
    display->window =
        sdl->SDL_CreateWindow("runcl", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, FIRST_WIDTH,
                              FIRST_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN);
    display->renderer = display->window ? sdl->SDL_CreateRenderer(display->window, -1, 0) : NULL;
    return display->renderer ||
           fail(error, STATUS_USAGE, "--window cannot open a window: %s; use --serve instead",
                sdl->SDL_GetError());
}

void display_close(Display *display) {
    Sdl *sdl = &display->sdl;
    if (display->renderer) sdl->SDL_DestroyRenderer(display->renderer); // with its textures
    if (display->window) sdl->SDL_DestroyWindow(display->window);
    if (sdl->SDL_Quit) sdl->SDL_Quit();
    g_free(display->panel_text);
    g_free(display->closed_warnings);
}

// --- The picture ---

static void take_size_of(Display *display, const Image *picture) {
    Sdl *sdl = &display->sdl;
    SDL_Rect screen = {0, 0, FIRST_WIDTH, FIRST_HEIGHT};
    sdl->SDL_GetDisplayUsableBounds(0, &screen);
    double scale = ceil((double)MIN_LONG_SIDE / MAX(picture->width, picture->height));
    scale = fmin(scale, fmin((double)screen.w / picture->width, (double)screen.h / picture->height));
    sdl->SDL_SetWindowSize(display->window, (int)ceil(picture->width * scale),
                           (int)ceil(picture->height * scale));
    sdl->SDL_SetWindowPosition(display->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    display->has_size = true;
}

static void make_texture(Display *display, const Image *floats) {
    Sdl *sdl = &display->sdl;
    const Image *shape = &display->picture_shape;
    bool has_same_shape = shape->width == floats->width && shape->height == floats->height &&
                          shape->channels == floats->channels;
    if (has_same_shape && display->picture) return;
    if (!has_same_shape && display->pinned) display_toggle_pin(display);
    display->picture_shape = image_view(NULL, floats->width, floats->height, floats->type, floats->channels);
    if (display->picture) sdl->SDL_DestroyTexture(display->picture);
    bool has_alpha = floats->channels > image_colors(floats);
    display->picture = sdl->SDL_CreateTexture(display->renderer,
                                              has_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888,
                                              SDL_TEXTUREACCESS_STREAMING, floats->width, floats->height);
    if (display->picture && has_alpha) sdl->SDL_SetTextureBlendMode(display->picture, SDL_BLENDMODE_BLEND);
}

// The floats go through the tone curve straight into the texture.
static void load_picture(Display *display, const Preview *preview) {
    const Image *floats = &preview->floats;
    display->picture_serial = preview->serial;
    make_texture(display, floats);
    void *pixels = NULL;
    int pitch = 0;
    if (!display->picture || display->sdl.SDL_LockTexture(display->picture, NULL, &pixels, &pitch) != 0)
        return;
    Image bytes = image_view(pixels, floats->width, floats->height, SCALAR_U8, 4);
    bytes.bgr = true;
    bytes.row_bytes = pitch;
    Tone tone = preview_tone(preview);
    image_convert(floats, &bytes, &tone, 0, NULL);
    display->sdl.SDL_UnlockTexture(display->picture);
}

// Only the part that is in the window: SDL's software renderer would magnify all of it first.
static void draw_picture(Display *display, SDL_Texture *texture) {
    const Viewport *view = &display->viewport;
    Point first = {fmax(floor(-view->corner.x / view->scale), 0),
                   fmax(floor(-view->corner.y / view->scale), 0)};
    Point end = {fmin(ceil((view->window.x - view->corner.x) / view->scale), view->picture.x),
                 fmin(ceil((view->window.y - view->corner.y) / view->scale), view->picture.y)};
    if (end.x <= first.x || end.y <= first.y) return;
    SDL_Rect from = {(int)first.x, (int)first.y, (int)(end.x - first.x), (int)(end.y - first.y)};
    SDL_Rect to = {(int)round(view->corner.x + first.x * view->scale),
                   (int)round(view->corner.y + first.y * view->scale), (int)round(from.w * view->scale),
                   (int)round(from.h * view->scale)};
    bool shows_pixels = view->scale >= 2 || view->scale == 1;
    display->sdl.SDL_SetTextureScaleMode(texture, shows_pixels ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    display->sdl.SDL_RenderCopy(display->renderer, texture, &from, &to);
}

static void draw_pinned(Display *display) {
    Sdl *sdl = &display->sdl;
    SDL_Rect left = {0, 0, (int)display->divider, (int)display->viewport.window.y};
    if (left.w <= 0) return;
    sdl->SDL_RenderSetClipRect(display->renderer, &left);
    sdl->SDL_RenderFillRect(display->renderer, &left);
    draw_picture(display, display->pinned);
    sdl->SDL_RenderSetClipRect(display->renderer, NULL);
    sdl->SDL_SetRenderDrawColor(display->renderer, 255, 255, 255, SDL_ALPHA_OPAQUE);
    sdl->SDL_RenderFillRect(display->renderer, &(SDL_Rect){left.w, 0, 1, left.h});
}

void display_toggle_pin(Display *display) {
    if (display->pinned) {
        display->sdl.SDL_DestroyTexture(g_steal_pointer(&display->pinned));
        return;
    }
    // The present picture gets a new texture when it is next drawn.
    display->pinned = g_steal_pointer(&display->picture);
    display->picture_serial = 0;
}

// --- Messages ---

static const char *text_of(const News *news, const char *field) {
    const char *text = json_string_value(json_object_get(news->state, field));
    return text ? text : "";
}

// The count of faulty pixels changes with each frame, and is the same warning until the next save.
static char *warnings_of(const News *news) {
    json_int_t save =
        *text_of(news, "faults") ? json_integer_value(json_object_get(news->state, "saves")) : 0;
    return g_strdup_printf("%s%lld", text_of(news, "diagnostics"), save);
}

void display_close_warnings(Display *display, const News *news) {
    g_free(display->closed_warnings);
    display->closed_warnings = warnings_of(news);
}

static char *messages_of(const Display *display, const News *news) {
    g_autofree char *warnings = warnings_of(news);
    bool are_closed = !*text_of(news, "error") && g_strcmp0(warnings, display->closed_warnings) == 0;
    const char *parts[] = {news->preview && !display->picture
                               ? "The display cannot hold a picture this large; use a smaller --size."
                               : "",
                           text_of(news, "error"), text_of(news, "notice"),
                           are_closed ? "" : text_of(news, "diagnostics"),
                           are_closed ? "" : text_of(news, "faults")};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (*parts[i])
            g_string_append(g_string_append(text, parts[i]), g_str_has_suffix(parts[i], "\n") ? "" : "\n");
    return g_string_free(text, false);
}

static GPtrArray *wrap_lines(const char *text, int columns, int max_lines) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = text; *at && (int)lines->len < max_lines; at += *at == '\n') {
        const char *start = at;
        for (int column = 0; *at && *at != '\n' && column < columns; column++) at = g_utf8_next_char(at);
        g_ptr_array_add(lines, g_strdelimit(g_strndup(start, (size_t)(at - start)), "\t\r", ' '));
    }
    return lines;
}

static void paint_panel(Display *display, const GPtrArray *lines, bool has_failed) {
    const Cairo *cairo = &display->cairo;
    SDL_Rect place = display->panel_place;
    cairo_surface_t *surface = cairo->cairo_image_surface_create(CAIRO_FORMAT_RGB24, place.w, place.h);
    cairo_t *pen = cairo->cairo_create(surface);
    cairo->cairo_set_source_rgb(pen, has_failed ? 0.3 : 0.2, has_failed ? 0.05 : 0.16, 0.05);
    cairo->cairo_paint(pen);
    cairo->cairo_set_source_rgb(pen, 1, 1, 1);
    cairo->cairo_select_font_face(pen, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo->cairo_set_font_size(pen, FONT_PIXELS);
    for (guint i = 0; i < lines->len; i++) {
        cairo->cairo_move_to(pen, PADDING, PADDING + FONT_PIXELS + (double)i * LINE_HEIGHT);
        cairo->cairo_show_text(pen, lines->pdata[i]);
    }
    cairo->cairo_destroy(pen);
    cairo->cairo_surface_flush(surface);
    display->panel = display->sdl.SDL_CreateTexture(display->renderer, SDL_PIXELFORMAT_RGB888,
                                                    SDL_TEXTUREACCESS_STATIC, place.w, place.h);
    display->sdl.SDL_UpdateTexture(display->panel, NULL, cairo->cairo_image_surface_get_data(surface),
                                   cairo->cairo_image_surface_get_stride(surface));
    cairo->cairo_surface_destroy(surface);
}

// It leaves the lower half of a picture in view.
static void update_panel(Display *display, const char *text, const News *news, Point window) {
    int columns = MAX((int)((window.x - 2 * PADDING) / LETTER_WIDTH), 1);
    int max_lines = MAX((int)((window.y / (news->preview ? 2 : 1) - 2 * PADDING) / LINE_HEIGHT), 1);
    g_autoptr(GPtrArray) lines = wrap_lines(text, columns, max_lines);
    SDL_Rect place = {0, 0, (int)window.x, (int)lines->len * LINE_HEIGHT + 2 * PADDING};
    if (g_strcmp0(text, display->panel_text) == 0 && place.w == display->panel_place.w &&
        place.h == display->panel_place.h)
        return;
    if (display->panel) display->sdl.SDL_DestroyTexture(g_steal_pointer(&display->panel));
    g_free(display->panel_text);
    display->panel_text = g_strdup(text);
    display->panel_place = place;
    if (*text) paint_panel(display, lines, *text_of(news, "error") != 0);
}

void display_draw(Display *display, const News *news, bool has_changed) {
    Sdl *sdl = &display->sdl;
    const Preview *preview = news->preview;
    if (preview && !display->has_size) take_size_of(display, &preview->floats);
    bool has_new_picture = preview && preview->serial != display->picture_serial;
    if (has_new_picture) load_picture(display, preview);
    g_autofree char *messages = messages_of(display, news);
    if (!has_changed && !has_new_picture && g_strcmp0(messages, display->panel_text) == 0) return;
    if (!display->is_shown && !preview && !*text_of(news, "error") && !*text_of(news, "notice")) return;
    if (!display->is_shown) sdl->SDL_ShowWindow(display->window);
    display->is_shown = true;

    int width = 0;
    int height = 0;
    sdl->SDL_GetWindowSize(display->window, &width, &height);
    Point window = {width, height};
    if (preview)
        viewport_measure(&display->viewport, window, (Point){preview->floats.width, preview->floats.height});
    update_panel(display, messages, news, window);
    sdl->SDL_SetRenderDrawColor(display->renderer, 13, 15, 19, SDL_ALPHA_OPAQUE);
    sdl->SDL_RenderClear(display->renderer);
    if (display->picture) draw_picture(display, display->picture);
    if (display->pinned) draw_pinned(display);
    if (display->panel) sdl->SDL_RenderCopy(display->renderer, display->panel, NULL, &display->panel_place);
    sdl->SDL_RenderPresent(display->renderer);
}
