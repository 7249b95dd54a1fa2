// How large a job may be.
#pragma once

#define JOB_MAX_PASSES 256
#define JOB_MAX_COUNT 2000000000 // of pixels, elements, frames or samples: kernels count with an int
#define JOB_MAX_SIDE 1000000
#define JOB_MIN_FPS 1e-3
#define JOB_MAX_FPS 1e6
#define JOB_MAX_EXPOSURE_STOPS 64
