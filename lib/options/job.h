// All that the user asked for, from flags and pragmas. It is plain data, and is not edited once it is loaded.
// Code below the commands takes only the part that concerns it.
#pragma once

#include "options/command.h"
#include "options/devices.h"
#include "options/outputs.h"
#include "options/picture.h"

typedef struct {
    PictureOptions picture;
    OutputOptions outputs;
    DeviceOptions device;
    CommandOptions command;
    bool frames_are_settled; // neither a pragma, a video nor the output's name can change them any more
} Job;

// The defaults.
Job *job_new(void);
// Accepts NULL.
void job_free(Job *job);

// Whether any buffer is saved or compared.
static inline bool job_reads_buffers(const Job *job) {
    return job->outputs.saves->len > 0 || job->command.expected_buffers->len > 0;
}

// Those of --save and then those of --expect; NULL after the last.
static inline const BufferFile *job_buffer_file(const Job *job, guint index) {
    const GPtrArray *saves = job->outputs.saves;
    const GPtrArray *expected = job->command.expected_buffers;
    if (index < saves->len) return saves->pdata[index];
    return index - saves->len < expected->len ? expected->pdata[index - saves->len] : NULL;
}

// Whether --checkpoint saves the samples of one frame, and not a list of finished frames.
static inline bool job_checkpoints_samples(const Job *job) {
    return job->outputs.checkpoint && picture_frame_count(&job->picture) == 1;
}

// Whether an output that holds one picture takes the first of several frames. Otherwise that is a mistake.
static inline bool job_may_write_first_frame_only(const Job *job) {
    return job->picture.frames_from_pragma || job->command.watch || job->command.show;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)
