// Which sound a job's videos get, and which part of it. A video input gives one frame for each frame of the
// film, whatever --time and --fps say, so its sound follows those frames. Any other file follows the time.
#pragma once

#include "codec/sound.h"
#include "options/job.h"

// Once the frames are settled. Refuses an --audio that cannot be used, and adds to the picture's warnings.
bool soundtrack_check(Job *job, Error *error);

// The file that the sound would come from, for g_free(); or NULL.
char *soundtrack_file(const PictureOptions *picture, const OutputOptions *outputs);

// For all the frames of the picture.
bool soundtrack_find(const PictureOptions *picture, const OutputOptions *outputs, Sound *sound, Error *error);

// Whether an output is a video that can have sound.
bool soundtrack_has_film(const OutputOptions *outputs);
