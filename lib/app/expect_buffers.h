// --expect NAME=FILE: collects the worker's comparisons of buffers, and says what they found.
#pragma once

#include "base/json.h"
#include "options/job.h"
#include "protocol/comparison.h"

typedef struct {
    BufferComparison worst; // of the first frame that failed, or else the one with the largest difference
    int frames, frames_failed;
} BufferVerdict;

typedef struct {
    const Job *flags;
    BufferVerdict *each; // of the expected buffers
} BufferVerdicts;

BufferVerdicts buffer_verdicts_new(const Job *flags);

// Prints a line, unless the job has --json.
void buffer_verdicts_take(BufferVerdicts *verdicts, const BufferComparison *comparison);

// After the last frame. Fails with STATUS_FAULT_FOUND if any differed, and keeps what `error` says already.
bool buffer_verdicts_finish(const BufferVerdicts *verdicts, Error *error);

// Adds the member "comparisons", if there were any.
void buffer_verdicts_to_json(const BufferVerdicts *verdicts, json_t *report);

void buffer_verdicts_clear(BufferVerdicts *verdicts);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BufferVerdicts, buffer_verdicts_clear)
