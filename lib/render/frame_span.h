// Which frames a job renders, where that follows from its files and not from its options.
#pragma once

#include "job/job.h"

// A job that names no frames, reads a video and writes a video or writes or expects numbered files takes the
// length of its first video, and its rate unless one is given.
bool frame_span_follow_video(Job *job, Error *error);

// Frames that a pragma asks for shrink to the first if the output is a single picture.
void frame_span_fit_output(Job *job);
