#include "live/page_state.h"

#include "base/clock.h"
#include "base/json.h"

#include <sys/eventfd.h>
#include <unistd.h>

// A reader that has gone holds a thread this long.
#define WAIT_SECONDS 3
#define AUDIENCE_SECONDS 2

#define LOCK(page) g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&(page)->lock)

typedef struct {
    json_t *order;
    Error *error;
    bool is_answered, is_granted;
} Question;

struct PageState {
    int bell;
    GMutex lock;
    GCond changed;
    char *state;
    Preview *preview;
    int64_t version;
    Question *question;
    int waiting;
    double audience_until;
    bool is_closed;
};

PageState *page_state_new(void) {
    PageState *page = g_new(PageState, 1);
    *page = (PageState){.bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), .state = g_strdup("{\"version\":0}")};
    g_mutex_init(&page->lock);
    g_cond_init(&page->changed);
    return page;
}

void page_state_free(PageState *page) {
    close(page->bell);
    g_mutex_clear(&page->lock);
    g_cond_clear(&page->changed);
    g_free(page->state);
    preview_unref(page->preview);
    g_free(page);
}

int page_state_fd(const PageState *page) {
    return page->bell;
}

void page_state_publish(PageState *page, json_t *state, Preview *preview) {
    LOCK(page);
    json_object_set_new(state, "version", json_integer(++page->version));
    g_free(page->state);
    page->state = json_dumps(state, JSON_COMPACT | JSON_PRINT_FLAGS);
    preview_unref(page->preview);
    page->preview = preview ? preview_ref(preview) : NULL;
    g_cond_broadcast(&page->changed);
}

json_t *page_state_order(PageState *page) {
    LOCK(page);
    eventfd_read(page->bell, &(eventfd_t){0});
    return page->question ? page->question->order : NULL;
}

void page_state_answer(PageState *page, const Error *refusal) {
    LOCK(page);
    Question *question = g_steal_pointer(&page->question);
    question->is_answered = true;
    question->is_granted = !refusal;
    if (refusal) *question->error = *refusal;
    g_cond_broadcast(&page->changed);
}

static bool has_audience(const PageState *page) {
    return page->waiting > 0 || clock_seconds() < page->audience_until;
}

bool page_state_has_audience(PageState *page) {
    LOCK(page);
    return has_audience(page);
}

void page_state_close(PageState *page) {
    LOCK(page);
    page->is_closed = true;
    page->question = NULL;
    g_cond_broadcast(&page->changed);
}

char *page_state_news(PageState *page, int64_t known, Preview **preview) {
    LOCK(page);
    if (!has_audience(page)) eventfd_write(page->bell, 1);
    gint64 deadline = g_get_monotonic_time() + WAIT_SECONDS * G_TIME_SPAN_SECOND;
    page->waiting++;
    while (page->version == known && !page->is_closed)
        if (!g_cond_wait_until(&page->changed, &page->lock, deadline)) break;
    page->waiting--;
    page->audience_until = clock_seconds() + AUDIENCE_SECONDS;
    *preview = page->preview ? preview_ref(page->preview) : NULL;
    return g_strdup(page->state);
}

Preview *page_state_preview(PageState *page) {
    LOCK(page);
    return page->preview ? preview_ref(page->preview) : NULL;
}

bool page_state_ask(PageState *page, json_t *order, int64_t *version, Error *error) {
    LOCK(page);
    Question question = {.order = order, .error = error};
    while (page->question) g_cond_wait(&page->changed, &page->lock);
    if (!page->is_closed) page->question = &question;
    eventfd_write(page->bell, 1);
    while (!question.is_answered && !page->is_closed) g_cond_wait(&page->changed, &page->lock);
    if (page->question == &question) page->question = NULL;
    *version = page->version;
    return question.is_answered ? question.is_granted : fail(error, STATUS_INTERRUPTED, "runcl is ending");
}
