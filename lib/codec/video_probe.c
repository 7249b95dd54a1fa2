// What ffprobe knows of a video: its transparency, its length and its rate.
#include "base/file.h"
#include "codec/ffmpeg.h"
#include "codec/video.h"
#include "codec/video_file.h"

#include <math.h>

#define TIMING_ENTRIES                                                                                       \
    "stream=time_base,r_frame_rate,avg_frame_rate:frame=best_effort_timestamp,duration,pkt_duration"

// Given a number of packets, it reads no more than those, and counts them.
static json_t *probe(const char *path, const char *entries, int64_t packets, Error *error) {
    g_autofree char *url = g_strconcat("file:", path, NULL);
    g_autofree char *interval = g_strdup_printf("%%+#%d", (int)MIN(packets, INT_MAX));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (packets) g_strv_builder_add_many(builder, "-count_packets", "-read_intervals", interval, NULL);
    g_strv_builder_add_many(builder, VIDEO_INPUT_OPTIONS, "-threads", "0", "-select_streams", "V:0",
                            "-show_entries", entries, "-of", "json=compact=1", url, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return ffprobe_ask((const char *const *)arguments, path, VIDEO_DAMAGED_CURE, error);
}

static const json_t *stream_of(const json_t *answer) {
    return json_array_get(json_object_get(answer, "streams"), 0);
}

// VP8 and VP9 keep their transparency in a second stream inside Matroska, which only libvpx decodes.
bool video_find_alpha_decoder(const char *path, const char **decoder, Error *error) {
    const char *extension = file_extension(path);
    *decoder = NULL;
    if (g_ascii_strcasecmp(extension, "webm") != 0 && g_ascii_strcasecmp(extension, "mkv") != 0) return true;
    g_autoptr(json_t) answer = probe(path, "stream=codec_name:stream_tags=alpha_mode", 0, error);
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
    double origin;  // the first frame's timestamp, in seconds
} Timing;

// A frame with no time of its own follows the one before.
static Timing timing_of(const json_t *answer) {
    const json_t *frames = json_object_get(answer, "frames");
    const double tick_seconds = fraction_of(stream_of(answer), "time_base");
    Timing timing = {.starts = g_array_new(false, false, sizeof(double))};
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
    timing.origin = isnan(origin) ? 0 : origin;
    return timing;
}

// Keeps the frames from `first`, which must exist, to before `end`.
static void cut_timing(Timing *timing, guint first, guint end) {
    if (end < timing->starts->len) {
        timing->seconds = g_array_index(timing->starts, double, end);
        g_array_set_size(timing->starts, end);
    }
    const double skipped = g_array_index(timing->starts, double, first);
    g_array_remove_range(timing->starts, 0, first);
    for (guint i = 0; i < timing->starts->len; i++) g_array_index(timing->starts, double, i) -= skipped;
    timing->seconds -= skipped;
    timing->origin += skipped;
}

// Whether each frame starts, and the last one ends, within half a frame of where this rate puts it.
static bool fits_rate(const Timing *timing, double fps) {
    for (guint i = 0; i < timing->starts->len; i++)
        if (fabs(g_array_index(timing->starts, double, i) * fps - i) > 0.5) return false;
    return fabs(timing->seconds * fps - timing->starts->len) <= 0.5;
}

// Timestamps are rounded, so a rate that the file states is more exact than their average, if it is true.
static VideoLength length_of(const Timing *timing, const json_t *stream) {
    VideoLength length = {.frames = timing->starts->len, .is_uneven = true};
    const double stated = fraction_of(stream, "r_frame_rate");
    const double average = timing->seconds > 0 ? (double)length.frames / timing->seconds : stated;
    const double rates[] = {stated, fraction_of(stream, "avg_frame_rate"), average};
    for (size_t i = 0; i < G_N_ELEMENTS(rates) && length.is_uneven; i++) {
        length.fps = rates[i];
        length.is_uneven = !fits_rate(timing, rates[i]);
    }
    return length;
}

static bool check_has_frames(const json_t *answer, Error *error) {
    return json_array_size(json_object_get(answer, "frames")) > 0 ||
           fail(error, STATUS_USAGE, "ffmpeg finds no frame in it; name a video");
}

static bool measure(const char *path, VideoLength *length, Error *error) {
    g_autoptr(json_t) answer = probe(path, TIMING_ENTRIES, 0, error);
    if (!answer || !check_has_frames(answer, error)) return false;
    Timing timing = timing_of(answer);
    *length = length_of(&timing, stream_of(answer));
    g_array_unref(timing.starts);
    if (video_check_end(path, length->frames, error)) return true;
    error_append(error, VIDEO_DAMAGED_CURE);
    return false;
}

bool video_measure(const char *path, VideoLength *length, Error *error) {
    return measure(path, length, error) || fail_in(error, "%s", path);
}

// Some packets give no frame, such as those before the start of a trimmed video. And the last few frames that
// come out may have gaps between them, because packets are not stored in the order of their times.
static json_t *probe_first_frames(const char *path, int64_t frames, Error *error) {
    const int64_t max_reordered = 16; // H.264's limit
    const int64_t wanted = frames + max_reordered;
    for (int64_t packets = wanted + max_reordered;; packets *= 4) {
        g_autoptr(json_t) answer = probe(path, TIMING_ENTRIES ":stream=nb_read_packets", packets, error);
        if (!answer) return NULL;
        const char *read = json_string_value(json_object_get(stream_of(answer), "nb_read_packets"));
        const bool has_ended = !read || g_ascii_strtoll(read, NULL, 10) < packets;
        if (has_ended || (int64_t)json_array_size(json_object_get(answer, "frames")) >= wanted)
            return g_steal_pointer(&answer);
    }
}

bool video_measure_span(const char *path, int first_frame, int end_frame, VideoSpan *span, Error *error) {
    g_autoptr(json_t) answer = probe_first_frames(path, end_frame, error);
    if (!answer || !check_has_frames(answer, error)) return fail_in(error, "%s", path);
    Timing timing = timing_of(answer);
    const guint first_stored = MIN((guint)first_frame, timing.starts->len - 1);
    cut_timing(&timing, first_stored, (guint)end_frame);
    const VideoLength length = length_of(&timing, stream_of(answer));
    *span = (VideoSpan){.start_seconds = timing.origin, .fps = length.fps, .is_uneven = length.is_uneven};
    if (length.fps > 0) span->start_seconds += ((guint)first_frame - first_stored) / length.fps;
    g_array_unref(timing.starts);
    return true;
}
