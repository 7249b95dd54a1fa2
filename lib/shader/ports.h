// What a tab's program is given for each of its uniforms, samplers and inputs, as OpenCL C.
#pragma once

#include "options/job.h"
#include "shader/arguments.h"
#include "shader/tabs.h"

// The expressions may use `size`, and `x` and `y`, which are gl_FragCoord's.
typedef struct {
    const Job *job;
    TabKind tab;
    Arguments arguments;
    GString *statements; // that come before the call
    GString *samplers;   // the initial values of the array of that name
    GString *inputs;     // of the entry, each after a comma
    GString *warnings;   // a line each
    bool has_samplers;
} Ports;

Ports ports_new(const Job *job, TabKind tab);
void ports_clear(Ports *ports);

// tab_code_conditions() must name all that this reads of the job.
bool ports_fill(Ports *ports, const IrProgram *program, Error *error);

// Whether iDate is the clock's. A file that is written must not depend on that.
static inline bool job_shows_clock(const Job *job) {
    return job->command.watch && !job->outputs.path;
}

// Whether iMouse is told where its drag began.
static inline bool job_knows_click(const Job *job) {
    return command_is_interactive(&job->command) || picture_setting(&job->picture, CLICK_NAME);
}

// Whether a setting or a sweep gives this name a value in this tab.
bool job_sets(const Job *job, TabKind tab, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ports, ports_clear)
