// Where the live loop and the server's threads meet. The loop pins up the newest state and never waits for a
// reader, so a slow one misses pictures. Readers hand in orders, one at a time.
#pragma once

#include "live/preview.h"

typedef struct PageState PageState;

PageState *page_state_new(void);

// Once no thread uses it.
void page_state_free(PageState *page);

// --- For the loop ---

// Readable when an order waits, or a reader has come back.
int page_state_fd(const PageState *page);

// `state` is an object, to which this adds its "version". `preview` may be NULL.
void page_state_publish(PageState *page, json_t *state, Preview *preview);

// The order that waits, or NULL. It is valid until page_state_answer(), whose `refusal` is NULL for success.
json_t *page_state_order(PageState *page);
void page_state_answer(PageState *page, const Error *refusal);

// Whether anybody has asked for news lately.
bool page_state_has_audience(PageState *page);

// Sends all waiting readers away.
void page_state_close(PageState *page);

// --- For readers, on any thread ---

// Waits a few seconds at most for a version other than `known`. Returns the state as one line of JSON, for
// g_free(), and in *preview a reference to the picture that it tells of.
char *page_state_news(PageState *page, int64_t known, Preview **preview);

// A reference, or NULL.
Preview *page_state_preview(PageState *page);

// Waits for the answer. *version is that of a state which shows the order's effect.
bool page_state_ask(PageState *page, json_t *order, int64_t *version, Error *error);
