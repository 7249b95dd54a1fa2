#include "codec/sound.h"

#include "base/file.h"
#include "codec/ffmpeg.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

// As for videos, naming the containers keeps a playlist from opening other files.
static const char containers[] = "wav,w64,aiff,caf,au,flac,wv,ape,mp3,aac,ac3,eac3,ogg,asf,"
                                 "mov,matroska,avi,mpeg,mpegts,gif,yuv4mpegpipe";
#define INPUT_OPTIONS "-protocol_whitelist", "file", "-format_whitelist", containers

#define RATE 48000 // Opus takes no higher one
#define SAMPLE_BYTES 2

// Far beyond any file's end, and safe in ffmpeg's 64-bit timestamps.
#define MAX_SECONDS 1e9

// Nobody sees a drift below this, and stretching would only harm the sound.
#define MAX_DRIFT_SECONDS 0.01

void sound_clear(Sound *sound) {
    g_clear_pointer(&sound->path, g_free);
}

bool sound_count_channels(const char *path, int *channels, Error *error) {
    if (access(path, R_OK) != 0)
        return fail(error, STATUS_USAGE, "cannot read %s: %s; check the path and its permissions", path,
                    g_strerror(errno));
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, STATUS_USAGE, "%s is a folder, pipe or device; name a file", path);
    g_autofree char *url = g_strconcat("file:", path, NULL);
    const char *entries = "stream=channels,codec_name";
    const char *const arguments[] = {
        INPUT_OPTIONS, "-select_streams", "a:0", "-show_entries", entries, "-of", "json", url, NULL};
    g_autoptr(json_t) answer = ffprobe_ask(
        arguments, path,
        "; it is damaged or holds no sound: name a file such as a WAV, FLAC, MP3, M4A or Ogg", error);
    if (!answer) return fail_in(error, "%s", path);
    const json_t *stream = json_array_get(json_object_get(answer, "streams"), 0);
    *channels = (int)json_integer_value(json_object_get(stream, "channels"));
    return !stream || json_object_get(stream, "codec_name") ||
           fail(error, STATUS_USAGE, "%s: ffmpeg does not know how its sound is encoded; export it again",
                path);
}

// Opus refuses some layouts of more than two.
static int kept_channels(const Sound *sound) {
    return MIN(sound->channels, 2);
}

static int64_t sample_count(double seconds) {
    return llround(MIN(seconds, MAX_SECONDS) * RATE);
}

// From `start` in the file, `samples` samples at most. For g_free().
static char *filters_for(const Sound *sound, double start, int64_t samples) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    GString *filters = g_string_new(NULL);
    // aresample fills the gaps that a late start or a lost packet leaves.
    g_string_printf(filters,
                    "asetpts=PTS-(%s)/TB,atrim=start=0,aresample=%d:async=1:min_hard_comp=0.02:first_pts=0",
                    g_ascii_dtostr(number, sizeof number, MIN(start, MAX_SECONDS)), RATE);
    if (fabs(sound->speed - 1) * sound->seconds > MAX_DRIFT_SECONDS) {
        // One atempo is good for a factor of 2.
        const int stages = (int)ceil(fabs(log2(sound->speed)));
        g_ascii_dtostr(number, sizeof number, CLAMP(pow(sound->speed, 1.0 / stages), 0.5, 2));
        for (int i = 0; i < stages; i++) g_string_append_printf(filters, ",atempo=%s", number);
    }
    g_string_append_printf(filters, ",atrim=end_sample=%" G_GINT64_FORMAT, samples);
    return g_string_free(filters, false);
}

static bool start_decoder(Ffmpeg *ffmpeg, const Sound *sound, const char *filters, Error *error) {
    g_autofree char *url = g_strconcat("file:", sound->path, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (sound->start_is_timestamp) g_strv_builder_add(builder, "-copyts");
    // Files that play well often end in a part of a packet, or in a tag that looks like a damaged one.
    g_strv_builder_add_many(builder, "-noxerror", INPUT_OPTIONS, "-vn", "-i", url, "-map", "0:a:0", "-af",
                            filters, "-ac", kept_channels(sound) == 1 ? "1" : "2", "-f", "s16le", "pipe:1",
                            NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return ffmpeg_start(ffmpeg, (const char *const *)arguments, -1, STATUS_USAGE, error);
}

static bool fail_keeping(const Sound *sound, Error *error) {
    return fail(error, STATUS_OUTPUT,
                "cannot keep the sound of %s in %s: %s; set TMPDIR to a folder with room, or add --audio no",
                sound->path, spool_folder(), g_strerror(errno));
}

bool sound_decode(const Sound *sound, Spool *samples, Error *error) {
    const int64_t total = MAX(sample_count(sound->seconds), 1);
    const double start = sound->start_is_timestamp ? sound->start_seconds : MAX(sound->start_seconds, 0);
    const int64_t silent = MIN(sample_count((start - sound->start_seconds) / sound->speed), total);
    // The silence is a hole in the file. ffmpeg needs one sample at least.
    const off_t sample_bytes = (off_t)kept_channels(sound) * SAMPLE_BYTES;
    if (!spool_open(samples) || ftruncate(fileno(samples->stream), MAX(silent, 1) * sample_bytes) != 0 ||
        fseeko(samples->stream, silent * sample_bytes, SEEK_SET) != 0)
        return fail_keeping(sound, error);
    if (silent == total) return true;

    g_autofree char *filters = filters_for(sound, start, total - silent);
    g_auto(Ffmpeg) ffmpeg = {0};
    if (!start_decoder(&ffmpeg, sound, filters, error)) return false;
    char buffer[1 << 16];
    for (ssize_t got; (got = TEMP_FAILURE_RETRY(read(ffmpeg.pipe, buffer, sizeof buffer))) > 0;)
        if (fwrite(buffer, (size_t)got, 1, samples->stream) != 1) return fail_keeping(sound, error);
    if (ffmpeg_wait(&ffmpeg, STATUS_USAGE, error)) return true;
    error_append(error, "; copy or export it again, or add --audio no");
    return fail_in(error, "cannot decode the sound of %s", sound->path);
}

bool sound_can_read(const char *path) {
    static const char *const known[] = {"mp3", "wav", "ogg",  "oga", "opus", "flac", "m4a",
                                        "aac", "aif", "aiff", "caf", "ac3",  "wma",  NULL};
    g_autofree char *extension = g_ascii_strdown(file_extension(path), -1);
    return g_strv_contains(known, extension);
}

GBytes *sound_read_mono(const char *path, int rate, Error *error) {
    g_autofree char *url = g_strconcat("file:", path, NULL);
    g_autofree char *hertz = g_strdup_printf("%d", rate);
    const char *const arguments[] = {"-noxerror", INPUT_OPTIONS, "-vn",   "-i",     url,
                                     "-map",      "0:a:0",       "-ar",   hertz,    "-ac",
                                     "1",         "-f",          "s16le", "pipe:1", NULL};
    g_auto(Ffmpeg) ffmpeg = {0};
    if (!ffmpeg_start(&ffmpeg, arguments, -1, STATUS_USAGE, error)) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    g_autoptr(GBytes) samples = file_drain(ffmpeg.pipe, path, FILE_MAX_STREAM_BYTES, error);
    if (!samples || ffmpeg_wait(&ffmpeg, STATUS_USAGE, error)) return g_steal_pointer(&samples);
    error_append(error, "; it is damaged or holds no sound: copy or export it again");
    error_prefix(error, "%s", path);
    return NULL;
}

char *sound_input_options(const Sound *sound, const Spool *samples) {
    return g_strdup_printf("-f s16le -ar %d -ac %d -i %s -af apad=whole_len=%" G_GINT64_FORMAT, RATE,
                           kept_channels(sound), samples->url, sample_count(sound->seconds));
}
