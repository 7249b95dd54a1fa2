#include "base/lending.h"

#include "base/pages.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

// A block's last byte tells whether it is lent.
static atomic_bool *is_lent(GBytes *pages) {
    return (atomic_bool *)((char *)pages_data(pages) + g_bytes_get_size(pages)) - 1;
}

static size_t block_bytes(size_t bytes) {
    return bytes + sizeof(atomic_bool);
}

static void forget(LentBlock *block) {
    if (block->pages && block->fd >= 0) close(block->fd);
    g_clear_pointer(&block->pages, g_bytes_unref);
}

static void forget_other_sizes(LendingPool *pool, size_t bytes) {
    for (LentBlock *block = pool->blocks; block < pool->blocks + LENDING_BLOCKS; block++)
        if (block->pages && g_bytes_get_size(block->pages) != block_bytes(bytes)) forget(block);
}

static LentBlock *make_room(LendingPool *pool) {
    LentBlock *block = &pool->blocks[pool->oldest];
    pool->oldest = (pool->oldest + 1) % LENDING_BLOCKS;
    forget(block);
    return block;
}

static LentBlock *find_returned(LendingPool *pool) {
    for (LentBlock *block = pool->blocks; block < pool->blocks + LENDING_BLOCKS; block++)
        if (block->pages && !*is_lent(block->pages)) return block;
    return NULL;
}

GBytes *lending_pool_lend(LendingPool *pool, size_t bytes, int *fd, Error *error) {
    forget_other_sizes(pool, bytes);
    LentBlock *block = find_returned(pool);
    if (!block) {
        GBytes *pages = pages_new_shared(block_bytes(bytes), fd, error);
        if (!pages) return NULL;
        block = make_room(pool);
        *block = (LentBlock){pages, *fd, 0};
    }
    *is_lent(block->pages) = true;
    *fd = fcntl(block->fd, F_DUPFD_CLOEXEC, 0);
    return g_bytes_ref(block->pages);
}

static LentBlock *find_mapped(LendingPool *pool, ino_t inode) {
    for (LentBlock *block = pool->blocks; block < pool->blocks + LENDING_BLOCKS; block++)
        if (block->pages && block->inode == inode) return block;
    return NULL;
}

static void give_back(void *pages) {
    *is_lent(pages) = false;
    g_bytes_unref(pages);
}

GBytes *lending_pool_borrow(LendingPool *pool, int fd, size_t bytes, Error *error) {
    struct stat file = {0};
    fstat(fd, &file);
    forget_other_sizes(pool, bytes);
    LentBlock *block = find_mapped(pool, file.st_ino);
    if (!block) {
        GBytes *pages = pages_map_shared(fd, block_bytes(bytes), error);
        if (!pages) return NULL;
        block = make_room(pool);
        *block = (LentBlock){pages, -1, file.st_ino};
    }
    return g_bytes_new_with_free_func(pages_data(block->pages), bytes, give_back, g_bytes_ref(block->pages));
}

void lending_pool_clear(LendingPool *pool) {
    for (int i = 0; i < LENDING_BLOCKS; i++) forget(&pool->blocks[i]);
}
