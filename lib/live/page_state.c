#include "live/page_state.h"

#include "base/clock.h"
#include "base/json.h"

#include <sys/eventfd.h>
#include <unistd.h>

// A reader that has gone holds a thread this long.
#define WAIT_SECONDS 3
#define AUDIENCE_SECONDS 2
#define MAX_CLIENTS 64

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
    News *news;
    Ticket tickets[MAX_CLIENTS]; // the last of each
    unsigned clients;
    int64_t version;
    Question *question;
    int waiting;
    double audience_until;
    bool is_closed;
};

PageState *page_state_new(void) {
    PageState *page = g_new(PageState, 1);
    *page = (PageState){.bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), .news = news_new()};
    page->news->state = json_pack("{si}", "version", 0);
    g_mutex_init(&page->lock);
    g_cond_init(&page->changed);
    return page;
}

void page_state_free(PageState *page) {
    close(page->bell);
    g_mutex_clear(&page->lock);
    g_cond_clear(&page->changed);
    news_unref(page->news);
    g_free(page);
}

int page_state_fd(const PageState *page) {
    return page->bell;
}

void page_state_publish(PageState *page, News *news) {
    LOCK(page);
    news_unref(page->news);
    page->news = news_ref(news);
    page->version = json_integer_value(json_object_get(news->state, "version"));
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

News *page_state_await_news(PageState *page, int64_t known) {
    LOCK(page);
    if (!has_audience(page)) eventfd_write(page->bell, 1);
    gint64 deadline = g_get_monotonic_time() + WAIT_SECONDS * G_TIME_SPAN_SECOND;
    page->waiting++;
    while (page->version == known && !page->is_closed)
        if (!g_cond_wait_until(&page->changed, &page->lock, deadline)) break;
    page->waiting--;
    page->audience_until = clock_seconds() + AUDIENCE_SECONDS;
    return news_ref(page->news);
}

News *page_state_news(PageState *page) {
    LOCK(page);
    return news_ref(page->news);
}

static bool take_ticket(PageState *page, Ticket ticket) {
    if (ticket.client < 0) return true;
    Ticket *known = page->tickets;
    while (known < page->tickets + MAX_CLIENTS && known->client != ticket.client) known++;
    if (known == page->tickets + MAX_CLIENTS)
        known = &page->tickets[page->clients++ % MAX_CLIENTS];
    else if (ticket.number <= known->number)
        return false;
    *known = ticket;
    return true;
}

bool page_state_ask(PageState *page, json_t *order, Ticket ticket, int64_t *version, Error *error) {
    LOCK(page);
    Question question = {.order = order, .error = error};
    while (page->question) g_cond_wait(&page->changed, &page->lock);
    *version = page->version;
    if (!take_ticket(page, ticket)) return true;
    if (!page->is_closed) page->question = &question;
    eventfd_write(page->bell, 1);
    while (!question.is_answered && !page->is_closed) g_cond_wait(&page->changed, &page->lock);
    if (page->question == &question) page->question = NULL;
    *version = page->version;
    return question.is_answered ? question.is_granted : fail(error, STATUS_INTERRUPTED, "runcl is ending");
}
