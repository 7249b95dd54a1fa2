#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#define MAX_THREADS 128

typedef struct {
    ParallelTask *task;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_thread;
} Loop;

int parallel_threads(size_t count, int wanted) {
    cpu_set_t cores;
    if (wanted <= 0)
        wanted = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : MAX_THREADS;
    size_t threads = MIN((size_t)wanted, count);
    return (int)CLAMP(threads, 1, MAX_THREADS);
}

static void *take_tasks(void *data) {
    Loop *loop = data;
    int thread = loop->next_thread++;
    for (size_t i = loop->next_index++; i < loop->count; i = loop->next_index++)
        loop->task(loop->context, i, thread);
    return NULL;
}

void parallel_for(size_t count, int wanted_threads, ParallelTask *task, void *context) {
    Loop loop = {.task = task, .context = context, .count = count};
    pthread_t helpers[MAX_THREADS];
    int wanted_helpers = parallel_threads(count, wanted_threads) - 1;
    int started = 0;
    while (started < wanted_helpers && pthread_create(&helpers[started], NULL, take_tasks, &loop) == 0)
        started++;
    take_tasks(&loop);
    for (int i = 0; i < started; i++) pthread_join(helpers[i], NULL);
}
