#include "options/job.h"

static void buffer_file_free(void *data) {
    BufferFile *file = data;
    g_free(file->name);
    g_free(file->path);
    g_free(file);
}

Job *job_new(void) {
    Job *job = g_new(Job, 1);
    *job = (Job){.picture = picture_options_new(),
                 .outputs = {.more_paths = g_ptr_array_new_with_free_func(g_free),
                             .saves = g_ptr_array_new_with_free_func(buffer_file_free)},
                 .device = {.platform = -1, .keep_warm_seconds = -1},
                 .command = {.tolerance_levels = 1,
                             .expected_buffers = g_ptr_array_new_with_free_func(buffer_file_free),
                             .sweeps = g_ptr_array_new_with_free_func(g_free),
                             .parts = g_ptr_array_new_with_free_func(g_free)}};
    return job;
}

void job_free(Job *job) {
    if (!job) return;
    picture_options_clear(&job->picture);
    char *texts[] = {job->outputs.path,       job->outputs.format, job->outputs.stddev, job->outputs.diff,
                     job->outputs.checkpoint, job->device.name,    job->command.expect, job->command.replay,
                     job->outputs.audio,      job->command.rival,  job->command.each,   job->command.unpack,
                     job->outputs.sound_path};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_ptr_array_unref(job->outputs.more_paths);
    g_ptr_array_unref(job->outputs.saves);
    g_ptr_array_unref(job->command.expected_buffers);
    g_ptr_array_unref(job->command.sweeps);
    g_ptr_array_unref(job->command.parts);
    g_free(job);
}
