#include "sink/soundtrack.h"

#include "plan/value.h"
#include "sink/destination.h"
#include "sink/video_input.h"

#include <string.h>

typedef struct {
    const PictureOptions *picture;
    const OutputOptions *outputs;
    GPtrArray *warnings; // NULL if they have been given already
    bool fills_cache;
} Search;

static void warn(const Search *search, char *text) {
    if (search->warnings)
        g_ptr_array_add(search->warnings, text);
    else
        g_free(text);
}

// The check asks on each device, and each video output asks again.
static bool measure_span_once(const Search *search, const char *path, VideoSpan *span, Error *error) {
    const PictureOptions *picture = search->picture;
    g_autofree char *question = g_strdup_printf("span 1 %d:%d", picture->first_frame, picture->end_frame);
    Hash key = video_cache_key(path, question);
    g_autoptr(GBytes) known = cache_load(key);
    if (known && g_bytes_get_size(known) == sizeof *span) {
        memcpy(span, g_bytes_get_data(known, NULL), sizeof *span);
        return true;
    }
    if (!video_measure_span(path, picture->first_frame, picture->end_frame, span, error)) return false;
    if (search->fills_cache) cache_store(key, (Span){span, sizeof *span});
    return true;
}

static bool follow_frames(const Search *search, Sound *sound, Error *error) {
    VideoSpan span;
    if (!measure_span_once(search, sound->path, &span, error)) return false;
    sound->start_seconds = span.start_seconds;
    sound->start_is_timestamp = true;
    if (span.fps > 0) sound->speed = search->picture->fps / span.fps;
    if (sound->speed > SOUND_MAX_SPEED || sound->speed < 1.0 / SOUND_MAX_SPEED) {
        warn(search, g_strdup_printf("the film plays %s at %g times its speed, which is too far off for its "
                                     "sound, and is silent; add --fps %g, or --audio no",
                                     sound->path, sound->speed, span.fps));
        sound_clear(sound);
    } else if (span.is_uneven) {
        warn(search, g_strdup_printf(
                         "the sound of %s is in step only at the film's start and end, because its "
                         "frames differ in length; even them out with ffmpeg's fps filter, or add --audio no",
                         sound->path));
    }
    return true;
}

static bool use_file(const Search *search, const char *path, Sound *sound, Error *error) {
    if (!sound_count_channels(path, &sound->channels, error)) return false;
    if (sound->channels == 0)
        return !search->outputs->audio ||
               fail(error, STATUS_USAGE, "%s has no sound; name a file that has, or write --audio no", path);
    sound->path = g_strdup(path);
    return !is_video_input(search->picture, path) || follow_frames(search, sound, error);
}

// A shader's music.
static char *first_sound_input(const PictureOptions *picture) {
    for (guint i = 0; i < picture->settings->len; i++) {
        g_autofree char *path = setting_as_path(picture->settings->pdata[i]);
        if (path && sound_can_read(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

char *soundtrack_file(const PictureOptions *picture, const OutputOptions *outputs) {
    if (outputs->audio) return g_str_equal(outputs->audio, "no") ? NULL : g_strdup(outputs->audio);
    char *video = first_video_input(picture);
    return video || !picture->is_shader ? video : first_sound_input(picture);
}

static bool find(const Search *search, Sound *sound, Error *error) {
    const PictureOptions *picture = search->picture;
    const char *named = search->outputs->audio;
    *sound = (Sound){.start_seconds = picture->start_time + picture->first_frame / picture->fps,
                     .speed = 1,
                     .seconds = picture_frame_count(picture) / picture->fps};
    if (search->outputs->audio_starts_with_film) sound->start_seconds = 0;
    if (named)
        return g_str_equal(named, "no") || use_file(search, named, sound, error) || fail_in(error, "--audio");
    // Nobody asked for this sound, and the frames that the render needs may be whole.
    g_autofree char *input = soundtrack_file(picture, search->outputs);
    Error problem;
    if (!input || use_file(search, input, sound, &problem)) return true;
    warn(search, g_strdup_printf("the film is silent: %s, or add --audio no", problem.message));
    sound_clear(sound);
    return true;
}

bool soundtrack_has_film(const OutputOptions *outputs) {
    bool takes_sound = false;
    for (int i = 0; i < outputs_picture_count(outputs); i++) {
        OutputOptions options = outputs_for_picture(outputs, i);
        Destination output;
        if (!destination_of_output(&options, &output, &(Error){0})) return false; // it is refused elsewhere

        takes_sound |= output.video && output.video->sound_options;
    }
    return takes_sound;
}

bool soundtrack_check(Job *job, Error *error) {
    const OutputOptions *outputs = &job->outputs;
    if (!soundtrack_has_film(outputs)) return true;
    g_auto(Sound) sound = {0};
    return find(&(Search){&job->picture, outputs, job->picture.warnings, !job->device.no_cache}, &sound,
                error);
}

bool soundtrack_find(const PictureOptions *picture, const OutputOptions *outputs, Sound *sound,
                     Error *error) {
    return find(&(Search){.picture = picture, .outputs = outputs}, sound, error);
}
