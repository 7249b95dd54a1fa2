#include "live/window.h"

#include "base/clock.h"
#include "live/window_controls.h"

#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

// A window manager has work to do for each new title.
#define TITLE_MS 100
#define IDLE_MS 1000

struct Window {
    Display display; // the thread's own, but for SDL_PushEvent()
    GThread *thread;
    int bell;
    GAsyncQueue *orders;
    atomic_bool is_visible, has_closed;

    GMutex lock;
    GCond has_started;
    enum { WINDOW_STARTING, WINDOW_OPEN, WINDOW_ENDING } phase;
    Error error;
    News *news; // that the thread has not seen
};

typedef struct {
    char *text;
    double due;
} Title;

// Returns how long to wait at most before the next call.
static int update_title(Title *title, const Controls *controls) {
    Display *display = controls->display;
    if (!controls->news || !display->is_shown) return IDLE_MS;
    if (clock_seconds() < title->due) return TITLE_MS;
    g_autofree char *text = controls_title(controls);
    if (g_strcmp0(text, title->text) == 0) return IDLE_MS;
    display->sdl.SDL_SetWindowTitle(display->window, text);
    g_free(title->text);
    *title = (Title){g_steal_pointer(&text), clock_seconds() + TITLE_MS / 1e3};
    return IDLE_MS;
}

static void tell_loop(Window *window, Controls *controls) {
    Display *display = &window->display;
    bool is_visible =
        !(display->sdl.SDL_GetWindowFlags(display->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
    bool rings =
        json_array_size(controls->orders) > 0 || controls->wants_to_quit || is_visible != window->is_visible;
    window->is_visible = is_visible;
    window->has_closed = controls->wants_to_quit;
    for (size_t i = 0; i < json_array_size(controls->orders); i++)
        g_async_queue_push(window->orders, json_incref(json_array_get(controls->orders, i)));
    json_array_clear(controls->orders);
    if (rings) eventfd_write(window->bell, 1);
}

// Returns false once the window must end.
static bool take_news(Window *window, Controls *controls, News **shown) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&window->lock);
    if (window->news) {
        news_unref(*shown);
        controls->news = *shown = g_steal_pointer(&window->news);
    }
    return window->phase == WINDOW_OPEN;
}

static void follow_events(Window *window) {
    Display *display = &window->display;
    Controls controls = {.display = display, .orders = json_array(), .held_keys = json_array()};
    Title title = {0};
    g_autoptr(News) shown = NULL;
    while (take_news(window, &controls, &shown)) {
        if (shown) display_draw(display, shown, controls.needs_drawing);
        controls.needs_drawing = false;
        SDL_Event event;
        int wait_ms = update_title(&title, &controls);
        for (int has_event = display->sdl.SDL_WaitEventTimeout(&event, wait_ms); has_event;
             has_event = display->sdl.SDL_PollEvent(&event))
            controls_take(&controls, &event);
        tell_loop(window, &controls);
    }
    json_decref(controls.orders);
    json_decref(controls.held_keys);
    g_free(title.text);
}

static void *run_window(void *data) {
    Window *window = data;
    bool is_open = display_open(&window->display, &window->error);
    g_mutex_lock(&window->lock);
    window->phase = is_open ? WINDOW_OPEN : WINDOW_ENDING;
    g_cond_signal(&window->has_started);
    g_mutex_unlock(&window->lock);
    if (is_open) follow_events(window);
    display_close(&window->display);
    return NULL;
}

static void free_order(void *order) {
    json_decref(order);
}

Window *window_open(Error *error) {
    Window *window = g_new0(Window, 1);
    window->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    window->orders = g_async_queue_new_full(free_order);
    g_mutex_init(&window->lock);
    g_cond_init(&window->has_started);
    window->thread = g_thread_new("window", run_window, window);
    g_mutex_lock(&window->lock);
    while (window->phase == WINDOW_STARTING) g_cond_wait(&window->has_started, &window->lock);
    g_mutex_unlock(&window->lock);
    if (window->phase == WINDOW_OPEN) return window;
    *error = window->error;
    window_close(window);
    return NULL;
}

// With the lock held, so that the thread cannot be taking SDL down.
static void wake(Window *window) {
    window->display.sdl.SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

void window_close(Window *window) {
    if (!window) return;
    g_mutex_lock(&window->lock);
    if (window->phase == WINDOW_OPEN) wake(window);
    window->phase = WINDOW_ENDING;
    g_mutex_unlock(&window->lock);
    g_thread_join(window->thread);
    close(window->bell);
    g_async_queue_unref(window->orders);
    g_mutex_clear(&window->lock);
    g_cond_clear(&window->has_started);
    news_unref(window->news);
    g_free(window);
}

void window_show(Window *window, News *news) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&window->lock);
    if (!window->news) wake(window);
    news_unref(window->news);
    window->news = news_ref(news);
}

int window_fd(const Window *window) {
    return window->bell;
}

json_t *window_next_order(Window *window) {
    eventfd_read(window->bell, &(eventfd_t){0});
    return g_async_queue_try_pop(window->orders);
}

bool window_is_visible(const Window *window) {
    return window->is_visible;
}

bool window_has_closed(const Window *window) {
    return window->has_closed;
}
