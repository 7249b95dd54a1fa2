// Shared memory that one process fills and lends to another, again and again. Fresh pages for each frame of
// 1920x1080 would cost more than all the rest of its way to a live view.
#pragma once

#include "base/error.h"

#include <sys/types.h>

// One on view, one on its way to a viewer, one in the channel and one being filled.
#define LENDING_BLOCKS 4

typedef struct {
    GBytes *pages; // NULL if the place is empty
    int fd;
    ino_t inode;
} LentBlock;

// Each process has one, which starts zeroed and belongs to one thread.
typedef struct {
    LentBlock blocks[LENDING_BLOCKS];
    int oldest;
} LendingPool;

// Memory that no borrower holds, with anything in it. The caller passes *fd on, and closes it. A block that
// never comes back is forgotten in its turn.
GBytes *lending_pool_lend(LendingPool *pool, size_t bytes, int *fd, Error *error);

// The memory behind such a file. It goes back to the lender when the result is freed, on any thread.
GBytes *lending_pool_borrow(LendingPool *pool, int fd, size_t bytes, Error *error);

void lending_pool_clear(LendingPool *pool);
