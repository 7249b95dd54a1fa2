#include "engine/pacer.h"

#include "base/clock.h"
#include "base/pages.h"

#include <math.h>

// Each wait idles a GPU for some tens of microseconds, a thousandth of this.
#define TARGET_SECONDS 0.025
// A launch's first timing includes the driver's own last compilation.
#define TIMINGS_NEEDED 2
// A picture's top may be all sky, so the pace so far is trusted only this far.
#define MAX_GROWTH 8
#define MIN_SLICES 4
#define FIRST_SLICES 64

bool pacer_drain(Pacer *pacer, Error *error) {
    pacer->queued_seconds = 0;
    return device_finish(pacer->device, error);
}

static bool check_stop(const Pacer *pacer, Error *error) {
    bool is_stopped = pacer->observer.stop && *pacer->observer.stop;
    return !is_stopped || fail(error, STATUS_INTERRUPTED, "interrupted");
}

void pacer_tell_progress(const Pacer *pacer, double launch_part) {
    if (pacer->observer.on_progress) pacer->observer.on_progress(pacer->observer.context, launch_part);
}

// The fewest units that still fill the device.
static size_t smallest_slice(const Pacer *pacer, const Range *range) {
    const DeviceInfo *device = device_info(pacer->device);
    size_t items =
        device->compute_units * MAX(device->kind == DEVICE_GPU ? 2048 : 0, 4 * range_group_items(range));
    return round_up(MAX(items / range_unit_items(range), 1), range_slice_step(range));
}

static bool launch_timed(Pacer *pacer, Pace *pace, Kernel *kernel, const Range *range, size_t first,
                         size_t end, Error *error) {
    if (!pacer_drain(pacer, error)) return false;
    double units = (double)(end - first);
    size_t smallest = range->can_slice ? smallest_slice(pacer, range) : end - first;
    double slice = pace->timings ? TARGET_SECONDS / pace->seconds_per_unit : units / FIRST_SLICES;
    double started = clock_seconds();
    double slice_started = started;
    for (size_t at = first; at < end;) {
        size_t count = round_up(MAX((size_t)fmin(slice, units), smallest), range_slice_step(range));
        if (end - at < count + smallest) count = end - at;
        if (!check_stop(pacer, error) || !kernel_enqueue(kernel, range, at, at + count, error) ||
            !pacer_drain(pacer, error))
            return false;
        at += count;
        double now = clock_seconds();
        slice = (double)count * fmin(2 * TARGET_SECONDS / (now - slice_started + 1e-6), MAX_GROWTH);
        if (!pace->timings) slice = fmin(slice, units / MIN_SLICES);
        slice_started = now;
        if (at < end) pacer_tell_progress(pacer, (double)(at - first) / units);
    }
    *pace = (Pace){(slice_started - started + 1e-6) / units, MIN(pace->timings + 1, TIMINGS_NEEDED),
                   pacer->round, false};
    return true;
}

static bool end_batch(Pacer *pacer, Error *error) {
    double estimated = pacer->queued_seconds;
    if (!pacer_drain(pacer, error)) return false;
    double seconds = clock_seconds() - pacer->batch_started + 1e-6;
    pacer->allowed_seconds = estimated * fmin(TARGET_SECONDS / seconds, 2);
    if (seconds > MAX_GROWTH * TARGET_SECONDS) pacer->round++;
    pacer_tell_progress(pacer, 0);
    return true;
}

bool pacer_launch(Pacer *pacer, Pace *pace, Kernel *kernel, const Range *range, size_t first, size_t end,
                  Error *error) {
    if (first == end) return true;
    if (pace->is_whole) return check_stop(pacer, error) && kernel_enqueue(kernel, range, first, end, error);
    double seconds = pace->seconds_per_unit * (double)(end - first);
    if (pace->timings < TIMINGS_NEEDED || pace->round != pacer->round || seconds > 2 * TARGET_SECONDS)
        return launch_timed(pacer, pace, kernel, range, first, end, error);
    if (pacer->queued_seconds == 0) pacer->batch_started = clock_seconds();
    if (pacer->allowed_seconds == 0) pacer->allowed_seconds = TARGET_SECONDS;
    pacer->queued_seconds += seconds;
    return check_stop(pacer, error) && kernel_enqueue(kernel, range, first, end, error) &&
           (pacer->queued_seconds < pacer->allowed_seconds || end_batch(pacer, error));
}
