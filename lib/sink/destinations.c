#include "sink/destinations.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/outfile.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_OUTPUT, FILE_STDDEV, FILE_DIFF, FILE_CHECKPOINT, FILE_KINDS };

static bool find_output(const Job *job, Destination *output, Error *error) {
    if (!destination_of_output(&job->outputs, output, error)) return false;
    if (job->picture.bands && (output->video || (output->is_stream && job->outputs.shard_count)))
        return fail(error, STATUS_USAGE,
                    "%s: --bands writes still pictures only; use numbered files such as f%%04d.png",
                    output->path);
    int frames = picture_frame_count(&job->picture);
    if (frames > 1 && !job_may_write_first_frame_only(job) && !destination_takes_frames(output))
        return fail(
            error, STATUS_USAGE,
            "%s can hold one of the %d frames; number them as in f%%04d.png, or write .mp4, .webm or .gif",
            output->path, frames);
    return true;
}

// Fills an array of zeros. The path stays NULL for a file that the job does not write.
static bool find_files(const Job *job, Destination files[FILE_KINDS], Error *error) {
    files[FILE_CHECKPOINT].path = job->outputs.checkpoint;
    return (!job->outputs.path || find_output(job, &files[FILE_OUTPUT], error)) &&
           (!job->outputs.stddev ||
            destination_of_picture(job->outputs.stddev, &files[FILE_STDDEV], error)) &&
           (!job->outputs.diff || destination_of_picture(job->outputs.diff, &files[FILE_DIFF], error));
}

// A checkpoint, which has no format, has no % signs to expand either.
static char *path_of(const Destination *file, int frame) {
    return file->format || file->video ? destination_path(file, frame) : g_strdup(file->path);
}

// Without links, although the file itself may not exist yet.
static char *real_path(const char *path) {
    g_autofree char *whole = realpath(path, NULL);
    if (whole) return g_strdup(whole);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

// The one of the destination's files that could be `other`.
static char *path_like(const Job *job, const Destination *file, const char *other) {
    if (!file->is_numbered) return path_of(file, 0);
    g_autofree char *real = real_path(other);
    g_autofree char *name = g_path_get_basename(real);
    int frame = destination_frame_named(file, name);
    return path_of(file, CLAMP(frame, job->picture.first_frame, job->picture.end_frame - 1));
}

static bool writes_path(const Job *job, const Destination *file, const char *other) {
    g_autofree char *path = path_like(job, file, other);
    g_autofree char *real = real_path(path);
    g_autofree char *other_real = real_path(other);
    return (g_str_equal(real, other_real) && !g_str_equal(real, "/dev/null")) || file_is_same(path, other);
}

static char *path_without_digits(const Destination *file) {
    g_autofree char *path = path_of(file, 0);
    char *real = real_path(path);
    char *to = strrchr(real, '/') ? strrchr(real, '/') : real;
    for (const char *from = to; *from; from++)
        if (!g_ascii_isdigit(*from)) *to++ = *from;
    *to = 0;
    return real;
}

// A path that both would write, for g_free(); NULL if there is none.
static char *shared_path(const Job *job, const Destination *a, const Destination *b) {
    if (a->is_numbered && !b->is_numbered) return shared_path(job, b, a);
    g_autofree char *a_letters = path_without_digits(a);
    g_autofree char *b_letters = path_without_digits(b);
    bool tries_all = a->is_numbered && g_str_equal(a_letters, b_letters); // as f%d.png and f%02d.png
    for (int frame = job->picture.first_frame;
         frame < (tries_all ? job->picture.end_frame : job->picture.first_frame + 1); frame++) {
        g_autofree char *path = path_of(a, frame);
        if (writes_path(job, b, path)) return g_steal_pointer(&path);
    }
    return NULL;
}

bool destinations_check_frames(const Job *job, Error *error) {
    Destination files[FILE_KINDS] = {0};
    if (!find_files(job, files, error)) return false;
    if (job->outputs.stddev && picture_frame_count(&job->picture) > 1 &&
        !destination_takes_frames(&files[FILE_STDDEV]))
        return fail(error, STATUS_USAGE, "%s can hold one of the %d frames; number them as in sd%%04d.pfm",
                    job->outputs.stddev, picture_frame_count(&job->picture));
    for (int i = 0; i < FILE_KINDS; i++) {
        for (int earlier = 0; files[i].path && earlier < i; earlier++) {
            g_autofree char *path = files[earlier].path ? shared_path(job, &files[i], &files[earlier]) : NULL;
            if (path)
                return fail(error, STATUS_USAGE, "%s would be written twice; give each output its own name",
                            path);
        }
    }
    return true;
}

bool destinations_check(const Job *job, Error *error) {
    Destination files[FILE_KINDS] = {0};
    if (!find_files(job, files, error) || !destinations_check_frames(job, error)) return false;
    bool prints = job->command.json || job->command.probe || job->command.describe || job->command.show ||
                  job->command.expect;
    for (int i = 0; i < FILE_KINDS; i++) {
        if (!files[i].path) continue;
        g_autofree char *path = path_of(&files[i], job->picture.first_frame);
        if (outfile_is_stdout(path) && (prints || i == FILE_CHECKPOINT))
            return fail(error, STATUS_USAGE,
                        "standard output has another use in this command; name a file in place of %s", path);
        if (!outfile_check(path, error)) return false;
    }
    return true;
}

bool destinations_check_sharing(const Job *job, Error *error) {
    Destination destination = {0};
    if (job->outputs.path && !find_output(job, &destination, error)) return false;
    bool is_film = picture_frame_count(&job->picture) > 1;
    if (is_film && (job->outputs.checkpoint || job->outputs.shard_count) && !destination.is_numbered)
        return fail(error, STATUS_USAGE,
                    "--shard and --checkpoint need a file for each frame; write f%%04d.png, and join them "
                    "with ffmpeg");
    if (!is_film && job->outputs.shard_count && !job->outputs.checkpoint)
        return fail(
            error, STATUS_USAGE,
            "a shard of one frame is a share of its samples; add --samples N --checkpoint part{shard}.ckpt, "
            "or share out frames with --frames N");
    return true;
}

bool destinations_check_size(const Job *job, int width, int height, Error *error) {
    Destination files[FILE_KINDS] = {0};
    if (!find_files(job, files, error)) return false;
    for (const Destination *file = files; file < files + FILE_KINDS; file++) {
        if (!file->format && !file->video) continue;
        int max_side = file->video ? file->video->max_side : file->format->max_side;
        if (MAX(width, height) > max_side)
            return fail(error, STATUS_OUTPUT, "%s: %dx%d is more than %s allows, %d pixels a side; write %s",
                        file->path, width, height, file->video ? file->video->name : file->format->name,
                        max_side, file->video ? "numbered PNG files" : "a PNG");
    }
    return true;
}

bool refuse_overwriting_input(const Job *job, const char *input, Error *error) {
    Destination files[FILE_KINDS] = {0};
    if (!find_files(job, files, error)) return false;
    bool is_stdin = g_str_equal(input, "-");
    const char *read = is_stdin ? "/dev/stdin" : input;
    for (const Destination *file = files; file < files + FILE_KINDS; file++) {
        if (!file->path || g_str_equal(file->path, "-")) continue;
        g_autofree char *path = path_like(job, file, read);
        if (file_is_same(path, read))
            return fail(error, STATUS_USAGE,
                        "%s is read by this command, and writing %s would destroy it; choose another output",
                        is_stdin ? "standard input" : input, file->path);
    }
    return true;
}

void destinations_remove_leftovers(const Job *job, pid_t worker) {
    g_autofree char *in_cache = worker ? cache_path("entry") : NULL;
    const char *paths[] = {job->outputs.path, job->outputs.stddev, job->outputs.diff, job->outputs.checkpoint,
                           in_cache};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (paths[i] && !outfile_is_stdout(paths[i])) outfile_remove_leftovers(paths[i], worker);
}
