#include "run/lanes_remarks.h"

#include "cl/device.h"
#include "run/warn.h"

// Finding out takes about a tenth of a second. The time includes the driver's last compilation.
#define LONG_RENDER_SECONDS 3

static const char *reason_for(Run *run, const Step *step) {
    const char *reason = widened_reason(&engine_program(run->engine)->lanes, step->kernel->name);
    if (reason) return reason;
    return step->kernel->has_lanes ? "--probe prints its traces" : "clang does not see it";
}

void lanes_remarks_before_frames(Run *run) {
    const Build *build = engine_program(run->engine);
    if (!build_wants_lanes(build)) return;
    const char *of_all = widened_reason(&build->lanes, "");
    if (of_all) {
        run_note(run, "%s runs without lanes: %s", run->job->picture.source, of_all);
        return;
    }
    FOR_EACH_STEP (step, run->plan)
        if (engine_step_info(run->engine, step).range.lanes == 0)
            run_note(run, "kernel %s runs without lanes: %s", step->kernel->name, reason_for(run, step));
}

static const Step *slowest_step(Run *run) {
    const Step *slowest = run->plan->steps;
    FOR_EACH_STEP (step, run->plan)
        if (engine_step_info(run->engine, step).estimated_seconds >
            engine_step_info(run->engine, slowest).estimated_seconds)
            slowest = step;
    return slowest;
}

void lanes_remarks_after_frames(Run *run) {
    const PictureOptions *options = &run->job->picture;
    if (options->is_shader || options->lanes != LANES_NOT_GIVEN ||
        device_info(run->session->device)->lanes == 0 || run->job->command.quiet ||
        run->report->render_seconds < LONG_RENDER_SECONDS)
        return;
    const char *name = slowest_step(run)->kernel->name;
    g_auto(Widened) widened = build_widen(engine_program(run->engine));
    if (g_ptr_array_find_with_equal_func(widened.gaining, name, g_str_equal, NULL))
        run_note(run, "kernel %s would likely run several times as fast on this CPU with --lanes", name);
}
