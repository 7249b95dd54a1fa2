// Which frames a job renders, where that follows from its files and not from its options.
#pragma once

#include "options/job.h"

// The last step in loading a job. One that names no frames, reads a video and writes a video or writes or
// expects numbered files takes the length of its first video, and its rate unless one is given. Frames that a
// pragma asks for shrink to the first if the output is a single picture. The sound of those frames is then
// checked.
bool frame_span_settle(Job *job, Error *error);
