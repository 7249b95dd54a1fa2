#include "options/validate.h"

#include "base/file.h"
#include "options/conflicts.h"
#include "options/language.h"
#include "options/parse.h"

#include <math.h>
#include <string.h>

static bool take_merge_operands(Job *job, const GPtrArray *operands, Error *error) {
    if (operands->len < 2)
        return fail(error, STATUS_USAGE,
                    "--merge needs the parts and an output: runcl --merge PART... out.png");
    for (guint i = 0; i + 1 < operands->len; i++)
        g_ptr_array_add(job->command.parts, g_strdup(operands->pdata[i]));
    job->outputs.path = g_strdup(operands->pdata[operands->len - 1]);
    job->picture.source = g_strdup(operands->pdata[0]); // its recipe, if it has one
    return true;
}

static bool is_source_name(const char *path) {
    return g_ascii_strcasecmp(file_extension(path), "cl") == 0 || language_of(path) == LANGUAGE_GLSL;
}

static bool take_outputs(Job *job, const GPtrArray *operands, guint first, Error *error) {
    for (guint i = first; i < operands->len; i++) {
        const char *path = operands->pdata[i];
        if (is_source_name(path) && !job->command.bench && !job->outputs.format)
            return fail(error, STATUS_USAGE,
                        "'%s' is one file too many: runcl builds one source; #include it, or join them with "
                        "'cat a.cl b.cl | runcl - out.png'",
                        path);
        if (g_ascii_strcasecmp(file_extension(path), "wav") == 0 && !job->outputs.format &&
            !job->outputs.sound_path) {
            job->outputs.sound_path = g_strdup(path);
            continue;
        }
        // A stray word must not become a PNG file.
        if (job->outputs.path && (is_source_name(path) || !*file_extension(path) || job->outputs.format))
            return fail(
                error, STATUS_USAGE,
                "'%s' is one file too many; usage: runcl [options] %s output, where each further output "
                "has its format as its extension",
                path, job->command.replay ? "--replay PNG" : "input.cl");
        if (job->outputs.path)
            g_ptr_array_add(job->outputs.more_paths, g_strdup(path));
        else
            job->outputs.path = g_strdup(path);
    }
    return true;
}

static bool take_operands(Job *job, const GPtrArray *operands, Error *error) {
    if (job->command.merge) return take_merge_operands(job, operands, error);

    guint taken = 0;
    if (job->command.replay)
        job->picture.source = g_strdup(job->command.replay);
    else if (operands->len > 0)
        job->picture.source = g_strdup(operands->pdata[taken++]);
    const char *second = taken < operands->len ? operands->pdata[taken] : "";
    if (job->command.bench && (is_source_name(second) || language_of(second) == LANGUAGE_EXPORT))
        job->command.rival = g_strdup(operands->pdata[taken++]);
    if (!take_outputs(job, operands, taken, error)) return false;

    if (job->command.list || (!job->picture.source && job->device.keep_warm_seconds == 0)) return true;
    if (!job->picture.source)
        return fail(error, STATUS_USAGE,
                    "no source file; usage: runcl [options] input.cl output (see --help)");
    bool needs_none = job->command.show || command_is_interactive(&job->command) || job->command.probe ||
                      job->command.hunt || job->command.check || job->command.expect ||
                      job->command.describe || job->device.profile || job->command.bench ||
                      job->command.tune || job_reads_buffers(job) || job->command.emit_cl ||
                      job->outputs.sound_path || job->command.unpack ||
                      (job->outputs.shard_count && job->outputs.checkpoint);
    if (!job->outputs.path && !needs_none)
        return fail(error, STATUS_USAGE, "no output file; name one, as in: runcl %s%s out.png",
                    job->command.replay ? "--replay " : "", job->picture.source);
    return true;
}

static void insert_shard(const Job *job, char **path) {
    if (!*path) return;
    char number[16];
    g_snprintf(number, sizeof number, "%d", job->outputs.shard);
    GString *text = g_string_new(*path);
    g_string_replace(text, "{shard}", number, 0);
    g_free(*path);
    *path = g_string_free(text, false);
}

static bool derive(Job *job, Error *error) {
    if (job->picture.duration_seconds > 0) {
        double frames = fmax(round(job->picture.duration_seconds * job->picture.fps), 1);
        if (frames > JOB_MAX_COUNT)
            return fail(error, STATUS_USAGE, "--duration %g is more than %d frames; shorten it",
                        job->picture.duration_seconds, JOB_MAX_COUNT);
        job->picture.end_frame = (int)frames;
    }
    char **paths[] = {&job->outputs.path, &job->outputs.checkpoint, &job->outputs.stddev, &job->outputs.diff};
    for (size_t i = 0; job->outputs.shard_count && i < G_N_ELEMENTS(paths); i++) insert_shard(job, paths[i]);
    for (guint i = 0; job->outputs.shard_count && i < job->outputs.saves->len; i++)
        insert_shard(job, &((BufferFile *)job->outputs.saves->pdata[i])->path);

    const char *device = g_getenv("RUNCL_DEVICE");
    if (!job->device.name && job->device.platform < 0 && device && *device)
        job->device.name = g_strdup(device);
    const char *warm = g_getenv("RUNCL_KEEP_WARM");
    if (job->device.keep_warm_seconds < 0 && warm && *warm &&
        !parse_real(warm, 0, 1e6, &job->device.keep_warm_seconds, error))
        return fail_in(error, "RUNCL_KEEP_WARM");
    return true;
}

static bool wants_picture(const Job *job) {
    const CommandOptions *command = &job->command;
    return job->outputs.path || job->outputs.stddev || job->outputs.checkpoint || command->show ||
           command_is_interactive(command) || command->probe || command->hunt || command->expect ||
           job->picture.noise > 0 || job->picture.bands;
}

bool job_settle_frames(Job *job, int end_frame, Error *error) {
    job->picture.timeline_end = job->picture.end_frame;
    job->picture.end_frame = end_frame;
    job->picture.needs_stats = job->outputs.stddev || job_checkpoints_samples(job);
    job->picture.picture_is_optional =
        !wants_picture(job) &&
        (job_reads_buffers(job) || job->picture.over.text || job->command.bench || job->command.tune);
    job->frames_are_settled = true;
    return conflicts_check(job, error);
}

bool job_validate(Job *job, const GPtrArray *operands, Error *error) {
    if (!derive(job, error) || !take_operands(job, operands, error) || !conflicts_check(job, error))
        return false;
    if (job->outputs.diff && !job->command.expect)
        return fail(error, STATUS_USAGE, "--diff needs a picture to compare with; add --expect REF");
    if (job->command.watch && g_strcmp0(job->picture.source, "-") == 0)
        return fail(error, STATUS_USAGE, "standard input cannot be watched; name a file");
    if ((double)job->picture.width * job->picture.height > JOB_MAX_COUNT)
        return fail(error, STATUS_USAGE, "%dx%d is too large; the limit is %d pixels", job->picture.width,
                    job->picture.height, JOB_MAX_COUNT);
    return true;
}
