#include "run/lanes_remarks.h"

#include "run/warn.h"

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
