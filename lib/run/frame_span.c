#include "run/frame_span.h"

#include "base/cache.h"
#include "options/table.h"
#include "options/validate.h"
#include "sink/destinations.h"
#include "sink/soundtrack.h"
#include "sink/video_input.h"

#include <math.h>
#include <string.h>

#define SHADER_FILM_SECONDS 10

// Each device of a job, and each frame of a live view, asks again.
static bool measure_once(const Job *job, const char *path, VideoLength *length, Error *error) {
    Hash key = video_cache_key(path, "length 1");
    g_autoptr(GBytes) known = job->device.no_cache ? NULL : cache_load(key);
    if (known && g_bytes_get_size(known) == sizeof *length) {
        memcpy(length, g_bytes_get_data(known, NULL), sizeof *length);
        return true;
    }
    if (!video_measure(path, length, error)) return false;
    if (!job->device.no_cache) cache_store(key, (Span){length, sizeof *length});
    return true;
}

static bool expects_frames(const Job *job) {
    bool is_numbered = job->command.expect && destination_of_name(job->command.expect).is_numbered;
    for (guint i = 0; i < job->command.expected_buffers->len; i++)
        is_numbered |=
            destination_of_name(((BufferFile *)job->command.expected_buffers->pdata[i])->path).is_numbered;
    return is_numbered;
}

static bool follow_video(Job *job, Error *error) {
    DestinationSummary outputs = destinations_summarize(job);
    bool takes_frames = outputs.count ? outputs.has_video || outputs.has_numbered : expects_frames(job);
    if (job->picture.frames_are_given || job->command.sweeps->len > 0 || job->command.check || !takes_frames)
        return true;
    VideoLength length;
    g_autofree char *path = first_video_input(&job->picture);
    if (!path) return true;
    if (!measure_once(job, path, &length, error)) return false;
    job->picture.end_frame = (int)MIN(length.frames, JOB_MAX_COUNT);
    if (job->picture.fps_is_given || length.fps <= 0) return true;
    if (length.is_uneven && outputs.has_video)
        g_ptr_array_add(
            job->picture.warnings,
            g_strdup_printf("the frames of %s differ in length, and all get their average; to keep its "
                            "timing, even it out first with ffmpeg's fps filter",
                            path));
    // As an option, so that a recipe has it too.
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(rate, sizeof rate, CLAMP(length.fps, JOB_MIN_FPS, JOB_MAX_FPS));
    return option_apply(job, (OptionUse){.option = option_find("fps", "", error), .value = rate}, error);
}

// An export says nothing of its length, and a film of one frame is of no use.
static void give_film_a_length(Job *job) {
    PictureOptions *picture = &job->picture;
    if (!picture->is_shader || picture->frames_are_given || picture->end_frame > 1 ||
        !destinations_summarize(job).has_video)
        return;
    picture->end_frame = MAX((int)lround(SHADER_FILM_SECONDS * picture->fps), 1);
}

static bool is_single_picture(const Job *job) {
    DestinationSummary outputs = destinations_summarize(job);
    if (outputs.count == 0) return job->picture.frames_from_pragma && !expects_frames(job);
    return job_may_write_first_frame_only(job) && !outputs.takes_frames;
}

bool frame_span_settle(Job *job, Error *error) {
    if (!follow_video(job, error)) return false;
    give_film_a_length(job);
    int end_frame = is_single_picture(job) ? job->picture.first_frame + 1 : job->picture.end_frame;
    return job_settle_frames(job, end_frame, error) && soundtrack_check(job, error);
}
