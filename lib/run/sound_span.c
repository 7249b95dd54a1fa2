#include "run/sound_span.h"

#include "shader/shader.h"
#include "sink/soundtrack.h"

#include <math.h>

#define DEFAULT_SECONDS 180 // as long as Shadertoy plays
#define MAX_SECONDS 10000   // a sample's number fits an int, and the file's size a WAV's header

bool sound_tab_is_for_films(const Job *job) {
    return !job->outputs.audio && soundtrack_has_film(&job->outputs);
}

bool sound_span_settle(Job *job, Error *error) {
    PictureOptions *picture = &job->picture;
    bool has_tab = shader_has_tab(picture, TAB_SOUND);
    if (job->outputs.sound_path && !has_tab)
        return fail(error, STATUS_USAGE,
                    "%s has no sound tab to write to %s; give a shader one with --shader sound=FILE",
                    picture->source, job->outputs.sound_path);
    if (!has_tab || !(job->outputs.sound_path || sound_tab_is_for_films(job))) return true;

    bool follows_frames = picture->frames_are_given || picture->timeline_end > 1;
    double start = picture->start_time + picture->first_frame / picture->fps;
    double seconds =
        follows_frames ? (picture->timeline_end - picture->first_frame) / picture->fps : DEFAULT_SECONDS;
    if (fabs(start) + seconds > MAX_SECONDS)
        return fail(error, STATUS_USAGE,
                    "%s: a sound tab plays for the first %d seconds; choose an earlier time%s",
                    picture->source, MAX_SECONDS, job->outputs.sound_path ? "" : ", or add --audio no");
    picture->sound_first_sample = (int)lround(start * SHADER_SOUND_RATE);
    picture->sound_samples = MAX((int)lround(seconds * SHADER_SOUND_RATE), 1);
    return true;
}
