#include "options/job.h"

Job *job_new(void) {
    Job *job = g_new(Job, 1);
    *job = (Job){.picture = picture_options_new(),
                 .device = {.platform = -1, .keep_warm_seconds = -1},
                 .command = {.tolerance_levels = 1,
                             .sweeps = g_ptr_array_new_with_free_func(g_free),
                             .parts = g_ptr_array_new_with_free_func(g_free)}};
    return job;
}

void job_free(Job *job) {
    if (!job) return;
    picture_options_clear(&job->picture);
    char *texts[] = {job->outputs.path,       job->outputs.format, job->outputs.stddev, job->outputs.diff,
                     job->outputs.checkpoint, job->device.name,    job->command.expect, job->command.replay};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_ptr_array_unref(job->command.sweeps);
    g_ptr_array_unref(job->command.parts);
    g_free(job);
}
