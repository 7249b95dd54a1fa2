#pragma once

#include "image/moments.h"
#include "render/destination.h"

// Writes the job's output, and its --stddev, from moments that were gathered from several renders, and puts
// their size and noise in the report. `options` has the tone curve.
bool mean_write(const Job *job, const Moments *moments, EncodeOptions options, int stdout_fd, Report *report);
