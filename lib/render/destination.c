#include "render/destination.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/outfile.h"
#include "codec/video.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The first %d or %04d in the file's own name, or NULL. *end is set to what follows it.
static const char *find_number(const char *path, const char **end) {
    const char *slash = strrchr(path, '/');
    for (const char *at = strchr(slash ? slash : path, '%'); at; at = strchr(at + 1, '%')) {
        size_t digits = strspn(at + 1, G_CSET_DIGITS);
        *end = at + digits + 2;
        if (digits <= 2 && at[digits + 1] == 'd') return at;
    }
    return NULL;
}

static bool resolve(const char *path, const char *format, bool allows_video, Destination *destination,
                    Error *error) {
    const char *end = NULL;
    struct stat info;
    *destination = (Destination){.path = path, .is_numbered = find_number(path, &end) != NULL};
    destination->is_stream = outfile_is_stdout(path) ||
                             (stat(path, &info) == 0 && (S_ISFIFO(info.st_mode) || S_ISCHR(info.st_mode)));
    const char *name = format ? format : file_extension(path);
    destination->format = format_find(*name ? name : "png");
    if (allows_video && video_can_write(name)) {
        destination->video = name;
        destination->is_numbered = false;
    }
    return destination->format || destination->video ||
           fail(error, STATUS_USAGE, "%s: unknown format '%s'; use png, jpg, ppm, pfm, exr, npy%s",
                format ? "--format" : path, name, allows_video ? ", raw, mp4, webm or gif" : " or raw");
}

bool destination_of_output(const Job *job, Destination *destination, Error *error) {
    if (!resolve(job->output, job->format, true, destination, error)) return false;
    const Format *format = destination->format;
    const char *name = format ? format->name : destination->video;
    if (job->depth == DEPTH_16 && (!format || (!format->has_depth_16 && !format->keeps_floats)))
        return fail(error, STATUS_USAGE, "%s: %s has 8 bits only; use png or ppm for --depth 16", job->output,
                    name);
    if (job->embed && !g_str_equal(name, "png"))
        return fail(error, STATUS_USAGE,
                    "%s: only a PNG can hold the source; write one, or leave out --embed", job->output);
    if (job->bands && (!format || (destination->is_stream && job->shard_count)))
        return fail(error, STATUS_USAGE,
                    "%s: --bands writes still pictures only; use numbered files such as f%%04d.png",
                    job->output);
    if (job_frame_count(job) > 1 && !job->frames_from_pragma && !job->watch && !job->show &&
        !destination_takes_frames(destination))
        return fail(
            error, STATUS_USAGE,
            "%s can hold one of the %d frames; number them as in f%%04d.png, or write .mp4, .webm or .gif",
            job->output, job_frame_count(job));
    return true;
}

bool destination_of_picture(const char *path, Destination *destination, Error *error) {
    return resolve(path, NULL, false, destination, error);
}

char *destination_path(const Destination *destination, int frame) {
    const char *path = destination->path;
    const char *end = NULL;
    const char *number = destination->is_numbered ? find_number(path, &end) : NULL;
    if (!number) return g_strdup(path);
    return g_strdup_printf("%.*s%0*d%s", (int)(number - path), path, (int)strtol(number + 1, NULL, 10), frame,
                           end);
}

bool destination_takes_frames(const Destination *destination) {
    return destination->video || destination->is_numbered || destination->is_stream;
}

Tone job_tone(const Job *job) {
    return (Tone){job->tonemap ? (ToneCurve)(job->tonemap - 1) : TONE_NONE, job->exposure_stops};
}

Target destination_target(const Destination *destination, const Job *job, int channels) {
    const Format *format = destination->format;
    Target target = {job->depth == DEPTH_16 ? SCALAR_U16 : SCALAR_U8, channels, job_tone(job)};
    if (format && format->keeps_floats) target.type = SCALAR_F32;
    if (!format || (channels == 4 && !format->has_alpha)) target.channels = 3;
    return target;
}

EncodeOptions encode_options(const Job *job) {
    return (EncodeOptions){.depth_16 = job->depth == DEPTH_16,
                           .small = job->compression == COMPRESSION_SMALL,
                           .tone = job_tone(job)};
}

static bool is_same_name(const char *path, const char *other) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *other_whole = g_canonicalize_filename(other, NULL);
    return (g_str_equal(whole, other_whole) && !g_str_equal(path, "/dev/null")) || file_is_same(path, other);
}

bool destinations_check(const Job *job, Error *error) {
    const char *paths[] = {job->output, job->stddev, job->diff, job->checkpoint};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        Destination destination = {.path = paths[i]};
        if (!paths[i]) continue;
        if (paths[i] == job->output && !destination_of_output(job, &destination, error)) return false;
        if ((paths[i] == job->stddev || paths[i] == job->diff) &&
            !destination_of_picture(paths[i], &destination, error))
            return false;
        if (paths[i] == job->stddev && job_frame_count(job) > 1 && !destination_takes_frames(&destination))
            return fail(error, STATUS_USAGE,
                        "%s can hold one of the %d frames; number them as in sd%%04d.pfm", paths[i],
                        job_frame_count(job));
        if (outfile_is_stdout(paths[i]) && (job->json || job->probe || job->describe || job->show ||
                                            job->expect || paths[i] == job->checkpoint))
            return fail(error, STATUS_USAGE,
                        "standard output has another use in this command; name a file in place of %s",
                        paths[i]);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (paths[earlier] && is_same_name(paths[earlier], paths[i]))
                return fail(error, STATUS_USAGE, "%s would be written twice; give each output its own name",
                            paths[i]);
        g_autofree char *path = destination_path(&destination, job->first_frame);
        if (!outfile_check(path, error)) return false;
    }
    return true;
}

void destinations_settle_frames(Job *job) {
    Destination destination;
    const char *end = NULL;
    bool expects_frames = job->expect && find_number(job->expect, &end);
    bool is_single = job->output ? destination_of_output(job, &destination, &(Error){0}) &&
                                       !destination_takes_frames(&destination)
                                 : job->frames_from_pragma && !expects_frames;
    if (is_single) job->end_frame = job->first_frame + 1;
}

void destinations_sweep(const Job *job, pid_t worker) {
    g_autofree char *in_cache = cache_path("entry");
    const char *paths[] = {job->output, job->stddev, job->checkpoint, in_cache};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (paths[i] && !outfile_is_stdout(paths[i])) outfile_sweep(paths[i], worker);
}

// Whether the input is the numbered output of any of the job's frames.
static bool is_a_frame(const Job *job, const Destination *destination, const char *input) {
    const char *end = NULL;
    const char *number = find_number(destination->path, &end);
    const char *slash = strrchr(destination->path, '/');
    size_t prefix = (size_t)(number - (slash ? slash + 1 : destination->path));
    g_autofree char *real = realpath(input, NULL);
    g_autofree char *name = g_path_get_basename(real ? real : input);
    long frame = strlen(name) > prefix ? strtol(name + prefix, NULL, 10) : -1;
    g_autofree char *path =
        destination_path(destination, (int)CLAMP(frame, job->first_frame, job->end_frame - 1));
    return file_is_same(path, input);
}

bool destinations_spare(const Job *job, const char *input, Error *error) {
    const char *paths[] = {job->output, job->stddev, job->diff, job->checkpoint};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *end = NULL;
        if (!paths[i] || g_str_equal(paths[i], "-") || g_str_equal(input, "-")) continue;
        Destination destination = {.path = paths[i], .is_numbered = find_number(paths[i], &end) != NULL};
        if (destination.is_numbered ? is_a_frame(job, &destination, input) : file_is_same(paths[i], input))
            return fail(error, STATUS_USAGE,
                        "%s is read by this command, and writing %s would destroy it; choose another output",
                        input, paths[i]);
    }
    return true;
}
