// The payload of MESSAGE_TIMES: what a worker has measured for one request of ACTION_TIME.
#pragma once

#include "plan/range.h"
#include "plan/signature.h"

typedef struct {
    char name[NAME_BYTES];
    char *pass_text; // as it was declared; NULL for the entry kernel
    bool is_from_flag, is_once, has_own_group;
    Range range;
    KernelLimits limits;
    Traits traits;
    bool has_fixed_array; // in local memory, whose length does not follow the work-group
    uint64_t launches;    // in one run
    Hash result;          // of all that it may write, if the trial hashes
} TimedStep;

typedef struct {
    char name[NAME_BYTES];
    Hash contents;
} HashedBuffer;

typedef struct {
    int width, height;
    int frames, samples; // of one run
    bool has_picture;
    bool has_variables;  // of the program's own, which no run can put back
    Extent local;        // that the job gives, or zero
    double wall_seconds; // of one run, with the host's part
    GArray *steps;       // of TimedStep
    GArray *seconds;     // of double: the device's time in each step, for one run after another
    GArray *buffers;     // of HashedBuffer: those that kernels write, if the trial hashes
} Times;

Times *times_new(void);
// Accepts NULL.
void times_free(Times *times);

GByteArray *times_pack(const Times *times);
Times *times_unpack(const void *payload);

static inline const TimedStep *times_step(const Times *times, guint step) {
    return &g_array_index(times->steps, TimedStep, step);
}

static inline guint times_run_count(const Times *times) {
    return times->seconds->len / MAX(times->steps->len, 1);
}

static inline double times_seconds(const Times *times, guint run, guint step) {
    return g_array_index(times->seconds, double, (size_t)run * times->steps->len + step);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Times, times_free)
