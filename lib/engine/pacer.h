// Feeds launches to the device at a pace that keeps it busy and yet answers within a blink: short launches
// are queued in batches, and long ones are cut into slices, which also keeps a desktop's GPU watchdog quiet.
#pragma once

#include "cl/kernel.h"
#include "engine/types.h"

// Start with the first two fields set, and the others zero.
typedef struct {
    Device *device;
    Observer observer;

    double queued_seconds, allowed_seconds; // as estimated
    double batch_started;
    int round; // launches timed in an earlier round are timed again
} Pacer;

// What is known of one kernel's speed. Starts zeroed.
typedef struct {
    double seconds_per_unit; // of its range's last axis
    int timings, round;
    bool is_whole; // its owner wants it neither sliced nor waited for
} Pace;

// Launches the part of the range from `first` to `end` on its last axis. It may still be running on return.
bool pacer_launch(Pacer *pacer, Pace *pace, Kernel *kernel, const Range *range, size_t first, size_t end,
                  Error *error);

// Waits for the device.
bool pacer_drain(Pacer *pacer, Error *error);

// `launch_part` is how much of the present launch is done.
void pacer_tell_progress(const Pacer *pacer, double launch_part);
