// What ffprobe knows of a video: its transparency, its length and its rate.
#include "base/file.h"
#include "codec/cursor.h"
#include "codec/ffmpeg.h"
#include "codec/video.h"
#include "codec/video_file.h"

#include <math.h>

static json_t *probe(const char *path, const char *entries, Error *error) {
    g_autofree char *url = g_strconcat("file:", path, NULL);
    const char *const arguments[] = {
        VIDEO_INPUT_OPTIONS, "-threads", "0", "-select_streams", "V:0", "-show_entries", entries, "-of",
        "json=compact=1",    url,        NULL};
    Ffmpeg ffprobe;
    if (!ffprobe_start(&ffprobe, arguments, error)) return NULL;
    g_autoptr(GBytes) text = file_drain(ffprobe.pipe, path, FILE_MAX_TEXT_BYTES, error);
    if (!text) {
        ffmpeg_stop(&ffprobe);
        return NULL;
    }
    if (!ffmpeg_wait(&ffprobe, STATUS_USAGE, error)) {
        error_append(error, VIDEO_DAMAGED_CURE);
        return NULL;
    }
    Cursor json = cursor_new(text);
    json_t *answer = json_loadb(json.at, cursor_left(&json), 0, NULL);
    if (!answer) error_set(error, STATUS_USAGE, "ffprobe's answer is not JSON; install ffmpeg again");
    return answer;
}

static const json_t *stream_of(const json_t *answer) {
    return json_array_get(json_object_get(answer, "streams"), 0);
}

// VP8 and VP9 keep their transparency in a second stream inside Matroska, which only libvpx decodes.
bool video_find_alpha_decoder(const char *path, const char **decoder, Error *error) {
    const char *extension = file_extension(path);
    *decoder = NULL;
    if (g_ascii_strcasecmp(extension, "webm") != 0 && g_ascii_strcasecmp(extension, "mkv") != 0) return true;
    g_autoptr(json_t) answer = probe(path, "stream=codec_name:stream_tags=alpha_mode", error);
    if (!answer) return false;
    const char *codec = json_string_value(json_object_get(stream_of(answer), "codec_name"));
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (json_object_get(stream_of(answer), "tags"), name, value) {
        if (g_strcmp0(json_string_value(value), "1") != 0) continue;
        if (g_strcmp0(codec, "vp8") == 0) *decoder = "libvpx";
        if (g_strcmp0(codec, "vp9") == 0) *decoder = "libvpx-vp9";
    }
    return true;
}

// Of a member such as "30000/1001"; 0 if it is unknown.
static double fraction_of(const json_t *stream, const char *name) {
    const char *text = json_string_value(json_object_get(stream, name));
    char *slash = NULL;
    double numerator = text ? g_ascii_strtod(text, &slash) : 0;
    double denominator = slash && *slash ? g_ascii_strtod(slash + 1, NULL) : 0;
    return denominator > 0 ? numerator / denominator : 0;
}

typedef struct {
    GArray *starts; // of double: the seconds from the first frame to each
    double seconds; // to the end of the last
} Timing;

// A frame with no time of its own follows the one before.
static Timing timing_of(const json_t *frames, double tick_seconds) {
    Timing timing = {g_array_new(false, false, sizeof(double)), 0};
    double origin = NAN;
    size_t i = 0;
    const json_t *frame = NULL;
    json_array_foreach (frames, i, frame) {
        const json_t *stamp = json_object_get(frame, "best_effort_timestamp");
        const json_t *ticks = json_object_get(frame, "duration");
        if (!ticks) ticks = json_object_get(frame, "pkt_duration"); // its name before FFmpeg 6
        if (stamp && isnan(origin)) origin = json_number_value(stamp) * tick_seconds - timing.seconds;
        double start = stamp ? json_number_value(stamp) * tick_seconds - origin : timing.seconds;
        g_array_append_val(timing.starts, start);
        timing.seconds = start + json_number_value(ticks) * tick_seconds;
    }
    return timing;
}

// Whether each frame starts, and the last one ends, within half a frame of where this rate puts it.
static bool fits_rate(const Timing *timing, double fps) {
    for (guint i = 0; i < timing->starts->len; i++)
        if (fabs(g_array_index(timing->starts, double, i) * fps - i) > 0.5) return false;
    return fabs(timing->seconds * fps - timing->starts->len) <= 0.5;
}

// Timestamps are rounded, so a rate that the file states is more exact than their average, if it is true.
static void find_rate(const json_t *answer, VideoLength *length) {
    const json_t *stream = stream_of(answer);
    Timing timing = timing_of(json_object_get(answer, "frames"), fraction_of(stream, "time_base"));
    const double stated = fraction_of(stream, "r_frame_rate");
    const double average = timing.seconds > 0 ? (double)length->frames / timing.seconds : stated;
    const double rates[] = {stated, fraction_of(stream, "avg_frame_rate"), average};
    length->is_uneven = true;
    for (size_t i = 0; i < G_N_ELEMENTS(rates) && length->is_uneven; i++) {
        length->fps = rates[i];
        length->is_uneven = !fits_rate(&timing, rates[i]);
    }
    g_array_unref(timing.starts);
}

static bool measure(const char *path, VideoLength *length, Error *error) {
    g_autoptr(json_t) answer = probe(
        path,
        "stream=time_base,r_frame_rate,avg_frame_rate:frame=best_effort_timestamp,duration,pkt_duration",
        error);
    if (!answer) return false;
    *length = (VideoLength){.frames = (int64_t)json_array_size(json_object_get(answer, "frames"))};
    if (length->frames == 0) return fail(error, STATUS_USAGE, "ffmpeg finds no frame in it; name a video");
    find_rate(answer, length);
    if (video_check_end(path, length->frames, error)) return true;
    error_append(error, VIDEO_DAMAGED_CURE);
    return false;
}

bool video_measure(const char *path, VideoLength *length, Error *error) {
    return measure(path, length, error) || fail_in(error, "%s", path);
}
