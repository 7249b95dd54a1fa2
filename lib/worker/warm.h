// Where workers that stay behind are found. Each has a slot in a folder private to the user: a socket, and a
// lock that its caller holds. The slot's name stands for the executable and the device settings, so a worker
// only ever serves callers that would have started the same one. Any trouble here just means a cold start.
#pragma once

#include "options/job.h"

#include <limits.h>
#include <sys/types.h>

// Descriptors are -1 where there is none.
typedef struct {
    int lock;
    int channel;  // to a waiting worker
    pid_t pid;    // of that worker
    int listener; // for a new one, if none was waiting and the job asks to keep it
    char path[PATH_MAX];
} WarmSlot;

#define WARM_SLOT_NONE ((WarmSlot){.lock = -1, .channel = -1, .listener = -1})

WarmSlot warm_claim(const Job *flags);

// In a new worker: lets go of the terminal and of every descriptor but the two that it needs.
void warm_detach(const WarmSlot *slot, int channel);

// Ends all of the user's waiting workers.
void warm_close_all(void);
