#include "sink/destinations.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/outfile.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

typedef enum { FILE_OUTPUT, FILE_SAVE, FILE_STDDEV, FILE_DIFF, FILE_CHECKPOINT, FILE_SOUND } FileKind;

typedef struct {
    FileKind kind;
    Destination destination;
} File;

#define FOR_EACH_FILE(file, files)                                                                           \
    for (const File *(file) = (File *)(files)->data; (file) < (File *)(files)->data + (files)->len; (file)++)

bool save_is_array(const BufferFile *save) {
    const char *extension = file_extension(save->path);
    return !*extension ||
           g_regex_match_simple("^(npy|bin|raw)$", extension, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool find_output(const Job *job, int index, Destination *output, Error *error) {
    OutputOptions options = outputs_for_picture(&job->outputs, index);
    if (!destination_of_output(&options, output, error)) return false;
    if (job->picture.bands && (output->video || (output->is_stream && job->outputs.shard_count)))
        return fail(error, STATUS_USAGE,
                    "%s: --bands writes still pictures only; use numbered files such as f%%04d.png",
                    output->path);

    Destination first;
    if (job->picture.bands && destination_of_output(&job->outputs, &first, error) && first.format &&
        first.format->bottom_first != output->format->bottom_first)
        return fail(
            error, STATUS_USAGE,
            "%s and %s hold their rows in opposite orders, and --bands renders them once; write one of them",
            first.path, output->path);

    int frames = picture_frame_count(&job->picture);
    bool may_take_first = job_may_write_first_frame_only(job) && (frames == 1 || !job->frames_are_settled);
    if (frames > 1 && !may_take_first && !destination_takes_frames(output))
        return fail(
            error, STATUS_USAGE,
            "%s can hold one of the %d frames; number them as in f%%04d.png, or write .mp4, .webm or .gif",
            output->path, frames);
    return true;
}

static bool find_save(const Job *job, const BufferFile *save, Destination *file, Error *error) {
    OutputOptions options = outputs_for_buffer(&job->outputs, save);
    if (save_is_array(save)) options.format = "npy"; // whose name is read like any other
    return destination_of_output(&options, file, error) || fail_in(error, "--save");
}

static void add_file(GArray *files, FileKind kind, Destination destination) {
    g_array_append_vals(files, &(File){kind, destination}, 1);
}

// The files that the job writes, or NULL.
static GArray *find_files(const Job *job, Error *error) {
    const OutputOptions *outputs = &job->outputs;
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(File));
    Destination found;
    for (int i = 0; i < outputs_picture_count(outputs); i++) {
        if (!find_output(job, i, &found, error)) return NULL;
        add_file(files, FILE_OUTPUT, found);
    }
    for (guint i = 0; i < outputs->saves->len; i++) {
        if (!find_save(job, outputs->saves->pdata[i], &found, error)) return NULL;
        add_file(files, FILE_SAVE, found);
    }
    const char *pictures[] = {[FILE_STDDEV] = outputs->stddev, [FILE_DIFF] = outputs->diff};
    for (FileKind kind = FILE_STDDEV; kind <= FILE_DIFF; kind++) {
        if (!pictures[kind]) continue;
        if (!destination_of_picture(pictures[kind], &found, error)) return NULL;
        add_file(files, kind, found);
    }
    if (outputs->checkpoint) add_file(files, FILE_CHECKPOINT, (Destination){.path = outputs->checkpoint});
    if (outputs->sound_path) add_file(files, FILE_SOUND, (Destination){.path = outputs->sound_path});
    return g_steal_pointer(&files);
}

// A checkpoint or a sound, which has no format, has no % signs to expand either.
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

static bool check_holds_frames(const Job *job, const File *file, Error *error) {
    int frames = picture_frame_count(&job->picture);
    if (frames == 1 || destination_takes_frames(&file->destination)) return true;
    if (file->kind == FILE_STDDEV)
        return fail(error, STATUS_USAGE, "%s can hold one of the %d frames; number them as in sd%%04d.pfm",
                    file->destination.path, frames);
    return file->kind != FILE_SAVE || fail(error, STATUS_USAGE,
                                           "%s can hold one of the %d frames; number them as in f%%04d.npy, "
                                           "or save the last alone with --frame %d",
                                           file->destination.path, frames, job->picture.end_frame - 1);
}

bool destinations_check_frames(const Job *job, Error *error) {
    g_autoptr(GArray) files = find_files(job, error);
    if (!files) return false;
    FOR_EACH_FILE (file, files) {
        if (!check_holds_frames(job, file, error)) return false;
        for (const File *earlier = (File *)files->data; earlier < file; earlier++) {
            g_autofree char *path = shared_path(job, &file->destination, &earlier->destination);
            if (path)
                return fail(error, STATUS_USAGE, "%s would be written twice; give each output its own name",
                            path);
        }
    }
    return true;
}

// A pragma may speak of another output than this one, but a flag that does nothing is a mistake.
static bool check_options_are_used(const OutputOptions *outputs, const GArray *files, Error *error) {
    bool has_sound = false;
    bool has_quality = false;
    FOR_EACH_FILE (file, files) {
        const Destination *destination = &file->destination;
        has_sound |= file->kind == FILE_OUTPUT && destination->video && destination->video->sound_options;
        has_quality |= destination->video || destination->format == format_find("jpg");
    }
    if (outputs->audio && !outputs->audio_from_pragma && !g_str_equal(outputs->audio, "no") && !has_sound)
        return fail(error, STATUS_USAGE,
                    "--audio: no output is a video with sound, and a GIF has no sound; write .mp4 or .webm, "
                    "or leave it out");
    return !outputs->quality || outputs->quality_from_pragma || has_quality ||
           fail(error, STATUS_USAGE,
                "--quality: no output is a JPEG or a video; leave it out, or use --compression small");
}

bool destinations_check(const Job *job, Error *error) {
    g_autoptr(GArray) files = find_files(job, error);
    if (!files || !destinations_check_frames(job, error) ||
        !check_options_are_used(&job->outputs, files, error))
        return false;

    const CommandOptions *command = &job->command;
    bool prints = command->json || command->probe || command->hunt || command->describe || command->show ||
                  command->expect || command->expected_buffers->len > 0;
    FOR_EACH_FILE (file, files) {
        g_autofree char *path = path_of(&file->destination, job->picture.first_frame);
        if (outfile_is_stdout(path) && (prints || file->kind == FILE_CHECKPOINT))
            return fail(error, STATUS_USAGE,
                        "standard output has another use in this command; name a file in place of %s", path);
        if (command->each && !strstr(path, NAME_MARK))
            return fail(error, STATUS_USAGE,
                        "%s: --each would write this once for every file; put " NAME_MARK
                        " in it, as in out/" NAME_MARK ".png",
                        file->destination.path);
        g_autofree char *folder = g_path_get_dirname(path);
        bool is_made_later = command->each && strstr(folder, NAME_MARK);
        if (!is_made_later && !outfile_check(path, error)) return false;
    }
    return true;
}

bool destinations_use_stdout(const Job *job) {
    g_autoptr(GArray) files = find_files(job, &(Error){0});
    if (!files) return false;
    FOR_EACH_FILE (file, files)
        if (outfile_is_stdout(file->destination.path)) return true;
    return false;
}

GStrv destinations_paths(const Job *job, int frame) {
    g_autoptr(GArray) files = find_files(job, &(Error){0});
    GStrv paths = g_new0(char *, (files ? files->len : 0) + 1);
    for (guint i = 0; files && i < files->len; i++)
        paths[i] = path_of(&g_array_index(files, File, i).destination, frame);
    return paths;
}

DestinationSummary destinations_summarize(const Job *job) {
    DestinationSummary summary = {.all_are_numbered = true};
    Destination found;
    const OutputOptions *outputs = &job->outputs;
    int pictures = outputs_picture_count(outputs);
    for (int i = 0; i < pictures + (int)outputs->saves->len; i++) {
        OutputOptions options = outputs_for_picture(outputs, i < pictures ? i : 0);
        bool is_known = i < pictures
                            ? destination_of_output(&options, &found, &(Error){0})
                            : find_save(job, outputs->saves->pdata[i - pictures], &found, &(Error){0});
        if (!is_known) continue; // it is refused later
        summary.count++;
        summary.has_video |= found.video != NULL;
        summary.has_numbered |= found.is_numbered;
        summary.takes_frames |= destination_takes_frames(&found);
        summary.all_are_numbered &= found.is_numbered;
    }
    return summary;
}

bool destinations_check_sharing(const Job *job, Error *error) {
    g_autoptr(GArray) files = find_files(job, error);
    if (!files) return false;
    bool is_film = picture_frame_count(&job->picture) > 1;
    bool lists_frames = job->outputs.path && destinations_summarize(job).all_are_numbered;
    if (is_film && (job->outputs.checkpoint || job->outputs.shard_count) && !lists_frames)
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

static bool check_size(const Destination *file, int width, int height, Error *error) {
    int max_side = file->video ? file->video->max_side : file->format->max_side;
    return MAX(width, height) <= max_side ||
           fail(error, STATUS_OUTPUT, "%s: %dx%d is more than %s allows, %d pixels a side; write %s",
                file->path, width, height, file->video ? file->video->name : file->format->name, max_side,
                file->video ? "numbered PNG files" : "a PNG");
}

bool destinations_check_size(const Job *job, int width, int height, Error *error) {
    g_autoptr(GArray) files = find_files(job, error);
    if (!files) return false;
    FOR_EACH_FILE (file, files) {
        bool holds_picture = file->kind != FILE_SAVE && file->kind < FILE_CHECKPOINT;
        if (holds_picture && !check_size(&file->destination, width, height, error)) return false;
    }
    return true;
}

bool refuse_overwriting_input(const Job *job, const char *input, Error *error) {
    g_autoptr(GArray) files = find_files(job, error);
    if (!files) return false;
    bool is_stdin = g_str_equal(input, "-");
    const char *read = is_stdin ? "/dev/stdin" : input;
    FOR_EACH_FILE (file, files) {
        if (g_str_equal(file->destination.path, "-")) continue;
        g_autofree char *path = path_like(job, &file->destination, read);
        if (file_is_same(path, read))
            return fail(error, STATUS_USAGE,
                        "%s is read by this command, and writing %s would destroy it; choose another output",
                        is_stdin ? "standard input" : input, file->destination.path);
    }
    return true;
}

// Each file may have a folder of its own.
static void remove_leftovers_of_each(const char *path, pid_t worker) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GString) pattern = g_string_new(folder);
    g_string_replace(pattern, NAME_MARK, "*", 0);
    glob_t folders = {0};
    glob(pattern->str, GLOB_NOSORT | GLOB_NOCHECK, NULL, &folders);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        g_autofree char *inside = g_build_filename(folders.gl_pathv[i], NAME_MARK, NULL);
        outfile_remove_leftovers(inside, worker);
    }
    globfree(&folders);
}

void destinations_remove_leftovers(const Job *job, pid_t worker) {
    g_autofree char *in_cache = worker ? cache_path("entry") : NULL;
    if (in_cache) outfile_remove_leftovers(in_cache, worker);
    g_autoptr(GArray) files = find_files(job, &(Error){0});
    if (!files) return;
    FOR_EACH_FILE (file, files)
        if (job->command.each)
            remove_leftovers_of_each(file->destination.path, worker);
        else if (!outfile_is_stdout(file->destination.path))
            outfile_remove_leftovers(file->destination.path, worker);
}
