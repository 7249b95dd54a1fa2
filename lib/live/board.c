#include "live/board.h"

#include "base/clock.h"
#include "job/describe.h"

#include <sys/eventfd.h>
#include <unistd.h>

// A reader that has gone holds a thread this long.
#define WAIT_SECONDS 3
#define AUDIENCE_SECONDS 2

#define LOCK(board) g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&(board)->lock)

typedef struct {
    json_t *order;
    Error *error;
    bool is_answered, is_granted;
} Question;

struct Board {
    int bell;
    GMutex lock;
    GCond changed;
    char *state;
    Shot *shot;
    int64_t version;
    Question *question;
    int waiting;
    double audience_until;
    bool is_closed;
};

Board *board_new(void) {
    Board *board = g_new(Board, 1);
    *board = (Board){.bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), .state = g_strdup("{\"version\":0}")};
    g_mutex_init(&board->lock);
    g_cond_init(&board->changed);
    return board;
}

void board_free(Board *board) {
    close(board->bell);
    g_mutex_clear(&board->lock);
    g_cond_clear(&board->changed);
    g_free(board->state);
    shot_unref(board->shot);
    g_free(board);
}

int board_fd(const Board *board) {
    return board->bell;
}

void board_publish(Board *board, json_t *state, Shot *shot) {
    LOCK(board);
    json_object_set_new(state, "version", json_integer(++board->version));
    g_free(board->state);
    board->state = json_dumps(state, JSON_COMPACT | DESCRIBE_JSON_FLAGS);
    shot_unref(board->shot);
    board->shot = shot ? shot_ref(shot) : NULL;
    g_cond_broadcast(&board->changed);
}

json_t *board_order(Board *board) {
    LOCK(board);
    eventfd_read(board->bell, &(eventfd_t){0});
    return board->question ? board->question->order : NULL;
}

void board_answer(Board *board, const Error *refusal) {
    LOCK(board);
    Question *question = g_steal_pointer(&board->question);
    question->is_answered = true;
    question->is_granted = !refusal;
    if (refusal) *question->error = *refusal;
    g_cond_broadcast(&board->changed);
}

static bool has_audience(const Board *board) {
    return board->waiting > 0 || clock_seconds() < board->audience_until;
}

bool board_has_audience(Board *board) {
    LOCK(board);
    return has_audience(board);
}

void board_close(Board *board) {
    LOCK(board);
    board->is_closed = true;
    board->question = NULL;
    g_cond_broadcast(&board->changed);
}

char *board_news(Board *board, int64_t known, Shot **shot) {
    LOCK(board);
    if (!has_audience(board)) eventfd_write(board->bell, 1);
    gint64 deadline = g_get_monotonic_time() + WAIT_SECONDS * G_TIME_SPAN_SECOND;
    board->waiting++;
    while (board->version == known && !board->is_closed)
        if (!g_cond_wait_until(&board->changed, &board->lock, deadline)) break;
    board->waiting--;
    board->audience_until = clock_seconds() + AUDIENCE_SECONDS;
    *shot = board->shot ? shot_ref(board->shot) : NULL;
    return g_strdup(board->state);
}

Shot *board_shot(Board *board) {
    LOCK(board);
    return board->shot ? shot_ref(board->shot) : NULL;
}

bool board_ask(Board *board, json_t *order, int64_t *version, Error *error) {
    LOCK(board);
    Question question = {.order = order, .error = error};
    while (board->question) g_cond_wait(&board->changed, &board->lock);
    if (!board->is_closed) board->question = &question;
    eventfd_write(board->bell, 1);
    while (!question.is_answered && !board->is_closed) g_cond_wait(&board->changed, &board->lock);
    if (board->question == &question) board->question = NULL;
    *version = board->version;
    return question.is_answered ? question.is_granted : fail(error, STATUS_INTERRUPTED, "runcl is ending");
}
