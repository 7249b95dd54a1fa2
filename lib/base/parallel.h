#pragma once

#include <stddef.h>

// `thread` is below parallel_threads(), and no two calls with the same one overlap: use it for scratch space.
typedef void ParallelTask(void *context, size_t index, int thread);

// How many threads parallel_for() uses: `wanted`, or if that is 0 the cores this process may run on,
// but at most `count` and at least 1.
int parallel_threads(size_t count, int wanted);

// Calls task for each index below count, started in rising order, and returns when all are done.
void parallel_for(size_t count, int wanted_threads, ParallelTask *task, void *context);
