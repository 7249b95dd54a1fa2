#include "live/status.h"

#include "base/clock.h"

#include <math.h>

// Shorter waits would only make a notice flicker.
#define SLOW_SECONDS 2.0
#define SLOW_SIMULATION_SECONDS 0.3

double loop_silent_seconds(const Loop *loop) {
    const SentRequest *sent = &loop->sent;
    return loop->task && sent->running_since ? clock_seconds() - fmax(sent->running_since, sent->silent_since)
                                             : 0;
}

static bool catches_up(const Loop *loop) {
    return loop->task == TASK_VIEW && loop->progress.frames_to_simulate > 0 &&
           loop_silent_seconds(loop) >= SLOW_SIMULATION_SECONDS;
}

const char *loop_status(const Loop *loop) {
    if (loop_has_failed(loop)) return "failed";
    if (loop->state == LOOP_BUILDING) return "building";
    if (loop->task == TASK_WRITE) return "writing";
    if (catches_up(loop) || loop_silent_seconds(loop) >= SLOW_SECONDS) return "rendering";
    if (loop->playhead.is_playing) return loop_owes_report(loop) ? "rendering" : "playing";
    const Needs *needs = &loop->needs;
    bool has_work = needs->picture || needs->output || needs->look || needs->next_frame ||
                    input_queue_waits(&loop->inputs);
    return loop->task == TASK_VIEW || loop->task == TASK_LOOK || has_work ? "rendering" : "ready";
}

bool loop_is_behind(const Loop *loop) {
    const Preview *preview = loop->preview;
    if (!preview) return false;
    bool lacks_edit = loop->state == LOOP_BUILDING || loop->state == LOOP_BUILD_FAILED ||
                      preview->description != loop->description;
    bool is_moving_on =
        loop_is_playing(loop) && !catches_up(loop) && loop_silent_seconds(loop) < SLOW_SECONDS;
    return lacks_edit || (preview->info.frame != loop->playhead.frame && !is_moving_on) ||
           tuning_has_other_values(&preview->tuning, &loop->tuning) ||
           !g_str_equal(preview->tuning.buffer, loop->tuning.buffer);
}

double loop_progress(const Loop *loop) {
    const Progress *progress = &loop->progress;
    if (catches_up(loop)) return (double)progress->frames_simulated / progress->frames_to_simulate;
    return loop->task ? progress->fraction : 0;
}

char *loop_notice(const Loop *loop) {
    const char *old = loop_is_behind(loop) ? " The picture on view is old." : "";
    double seconds = loop_silent_seconds(loop);
    if (catches_up(loop))
        return g_strdup_printf("The simulation has reached frame %d of %d, after %.0f s.%s",
                               loop->progress.frames_simulated, loop->progress.frames_to_simulate, seconds,
                               old);
    if (seconds >= SLOW_SECONDS)
        return g_strdup_printf(
            "The kernel has run for %.0f s with no new picture.%s If it never ends, save a fix.", seconds,
            old);
    double waited_seconds =
        loop->task && !loop->sent.running_since ? clock_seconds() - loop->sent.silent_since : 0;
    if (waited_seconds < SLOW_SECONDS) return NULL;
    return g_strdup_printf("Building and loading have taken %.0f s so far.%s", waited_seconds, old);
}
