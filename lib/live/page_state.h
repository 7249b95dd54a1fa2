// Where the live loop and the server's threads meet. The loop pins up the newest state and never waits for a
// reader, so a slow one misses pictures. Readers hand in orders, one at a time.
#pragma once

#include "live/news.h"

typedef struct PageState PageState;

PageState *page_state_new(void);

// Once no thread uses it.
void page_state_free(PageState *page);

// --- For the loop ---

// Readable when an order waits, or a reader has come back.
int page_state_fd(const PageState *page);

void page_state_publish(PageState *page, News *news);

// The order that waits, or NULL. It is valid until page_state_answer(), whose `refusal` is NULL for success.
json_t *page_state_order(PageState *page);
void page_state_answer(PageState *page, const Error *refusal);

// Whether anybody has asked for news lately.
bool page_state_has_audience(PageState *page);

// Sends all waiting readers away.
void page_state_close(PageState *page);

// --- For readers, on any thread ---

// Both return a reference. The first waits a few seconds at most for a version other than `known`.
News *page_state_await_news(PageState *page, int64_t known);
News *page_state_news(PageState *page);

// Lets a reader send an order again when the answer was lost: it is carried out only if its number is higher
// than those of the same client before. A client of -1 has no such care taken.
typedef struct {
    int64_t client, number;
} Ticket;

// Waits for the answer. *version is that of a state which shows the order's effect.
bool page_state_ask(PageState *page, json_t *order, Ticket ticket, int64_t *version, Error *error);
