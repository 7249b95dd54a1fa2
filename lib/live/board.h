// Where the live loop and the server's threads meet. The loop pins up the newest state and never waits for a
// reader, so a slow one misses pictures. Readers hand in orders, one at a time.
#pragma once

#include "live/shot.h"

typedef struct Board Board;

Board *board_new(void);

// Once no thread uses it.
void board_free(Board *board);

// --- For the loop ---

// Readable when an order waits, or a reader has come back.
int board_fd(const Board *board);

// `state` is an object, to which this adds its "version". `shot` may be NULL.
void board_publish(Board *board, json_t *state, Shot *shot);

// The order that waits, or NULL. It is valid until board_answer(), whose `refusal` is NULL for success.
json_t *board_order(Board *board);
void board_answer(Board *board, const Error *refusal);

// Whether anybody has asked for news lately.
bool board_has_audience(Board *board);

// Sends all waiting readers away.
void board_close(Board *board);

// --- For readers, on any thread ---

// Waits a few seconds at most for a version other than `known`. Returns the state as one line of JSON, for
// g_free(), and in *shot a reference to the picture that it tells of.
char *board_news(Board *board, int64_t known, Shot **shot);

// A reference, or NULL.
Shot *board_shot(Board *board);

// Waits for the answer. *version is that of a state which shows the order's effect.
bool board_ask(Board *board, json_t *order, int64_t *version, Error *error);
