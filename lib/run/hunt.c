#include "run/hunt.h"

#include "run/trace.h"
#include "run/warn.h"

#include <math.h>

// Code with TRACE has no lanes, and can be compiled in another way.
#define ROUNDING_SHARE 0.01

bool hunt_after_frame(Run *run, Error *error) {
    Finding finding;
    if (!engine_find(run->engine, &finding, error)) return false;
    if (isinf(finding.score) || (run->quarry.is_found && finding.score <= run->quarry.finding.score))
        return true;
    run->quarry = (Quarry){true, run->band.frame, finding};
    return true;
}

static bool render_quarry(Run *run, Error *error) {
    return engine_render(run->engine, (Moment){run->quarry.frame, run->quarry.finding.sample}, error) &&
           engine_wait(run->engine, error);
}

static bool comes_again(const Run *run, const float value[4], int channels) {
    bool is_finite = true;
    float largest = -INFINITY;
    for (int c = 0; c < channels; c++) {
        is_finite &= isfinite(value[c]) != 0;
        if (c < 3) largest = fmaxf(largest, value[c]);
    }
    const float score = run->quarry.finding.score;
    if (run->job->command.hunt == HUNT_NAN) return !is_finite;
    return fabsf(largest - score) <= ROUNDING_SHARE * fabsf(score);
}

static bool trace_quarry(Run *run, EngineSetup setup, FindingInfo *info, Error *error) {
    const Moment moment = {run->quarry.frame, run->quarry.finding.sample};
    setup.hunt = HUNT_NONE;
    setup.traces = true;
    setup.traced = run->quarry.finding.pixel;
    run_announce(run, STAGE_PREPARING);
    engine_restart(run->engine);
    bool is_ready = engine_load(run->engine, &setup, error) && engine_prepare(run->engine, moment, error) &&
                    engine_begin_band(run->engine, 0, &(RowSpan){0}, error);
    run_pass_on_build(run);
    if (!is_ready) return false;
    run_announce(run, STAGE_RUNNING);
    if (!trace_while(run, moment, render_quarry, error)) return false;
    *info = (FindingInfo){true,         setup.traced.x, setup.traced.y,
                          moment.frame, moment.sample,  engine_shape(run->engine).sample_channels,
                          {0}};
    engine_traced_value(run->engine, info->value);
    if (!comes_again(run, info->value, info->channels))
        run_warn(run,
                 "the sample came out differently when it was traced; look for a race, or for a branch that "
                 "turns on rounding, and try --lanes=no and --fast-math=no");
    return true;
}

bool hunt_finish(Run *run, EngineSetup setup, Error *error) {
    FindingInfo info = {0};
    if (run->quarry.is_found && !trace_quarry(run, setup, &info, error)) return false;
    if (run->plan->finished)
        run_note(run, "--probe has searched the samples, and not what passes after the mean make of them");
    run_send(run, MESSAGE_FINDING, (Span){&info, sizeof info});
    return true;
}
