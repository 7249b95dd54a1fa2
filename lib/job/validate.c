#include "job/validate.h"

#include "job/parse.h"

#include <math.h>
#include <string.h>

static bool take_merge_operands(Job *job, const GPtrArray *operands, Error *error) {
    if (operands->len < 2)
        return fail(error, STATUS_USAGE,
                    "--merge needs the parts and an output: runcl --merge PART... out.png");
    for (guint i = 0; i + 1 < operands->len; i++) g_ptr_array_add(job->parts, g_strdup(operands->pdata[i]));
    job->output = g_strdup(operands->pdata[operands->len - 1]);
    return true;
}

static bool take_operands(Job *job, const GPtrArray *operands, Error *error) {
    if (job->merge) return take_merge_operands(job, operands, error);
    guint taken = 0;
    if (job->replay)
        job->source = g_strdup(job->replay);
    else if (operands->len > 0)
        job->source = g_strdup(operands->pdata[taken++]);
    if (taken < operands->len) job->output = g_strdup(operands->pdata[taken++]);
    if (taken < operands->len)
        return fail(error, STATUS_USAGE, "'%s' is one file too many; usage: runcl [options] %s output",
                    (char *)operands->pdata[taken], job->replay ? "--replay PNG" : "input.cl");
    if (job->list || (!job->source && job->keep_warm_seconds == 0)) return true;
    if (!job->source)
        return fail(error, STATUS_USAGE,
                    "no source file; usage: runcl [options] input.cl output (see --help)");
    bool needs_none = job->show || job->serve || job->probe || job->check || job->expect || job->describe ||
                      job->profile || (job->shard_count && job->checkpoint);
    if (!job->output && !needs_none)
        return fail(error, STATUS_USAGE, "no output file; name one, as in: runcl %s%s out.png",
                    job->replay ? "--replay " : "", job->source);
    return true;
}

static void insert_shard(const Job *job, char **path) {
    if (!*path) return;
    char number[16];
    g_snprintf(number, sizeof number, "%d", job->shard);
    GString *text = g_string_new(*path);
    g_string_replace(text, "{shard}", number, 0);
    g_free(*path);
    *path = g_string_free(text, false);
}

static bool derive(Job *job, Error *error) {
    if (job->duration_seconds > 0) {
        double frames = fmax(round(job->duration_seconds * job->fps), 1);
        if (frames > JOB_MAX_COUNT)
            return fail(error, STATUS_USAGE, "--duration %g is more than %d frames; shorten it",
                        job->duration_seconds, JOB_MAX_COUNT);
        job->end_frame = (int)frames;
    }
    char **paths[] = {&job->output, &job->checkpoint, &job->stddev, &job->diff};
    for (size_t i = 0; job->shard_count && i < G_N_ELEMENTS(paths); i++) insert_shard(job, paths[i]);

    const char *device = g_getenv("RUNCL_DEVICE");
    if (!job->device && job->platform < 0 && device && *device) job->device = g_strdup(device);
    const char *warm = g_getenv("RUNCL_KEEP_WARM");
    if (job->keep_warm_seconds < 0 && warm && *warm &&
        !parse_real(warm, 0, 1e6, &job->keep_warm_seconds, error))
        return fail_in(error, "RUNCL_KEEP_WARM");
    return true;
}

typedef struct {
    bool given;
    const char *name;
} Given;

static bool refuse_with(Given option, const Given *others, Error *error) {
    for (const Given *other = others; option.given && other->name; other++)
        if (other->given && !g_str_equal(option.name, other->name))
            return fail(error, STATUS_USAGE, "%s cannot be combined with %s; leave one out", option.name,
                        other->name);
    return true;
}

static bool check_combinations(const Job *job, Error *error) {
    const Given watch = {job->watch, job->serve ? "--serve" : "--watch"};
    const Given show = {job->show, "--show"};
    const Given probe = {job->probe, "--probe"};
    const Given check = {job->check, "--check"};
    const Given expect = {job->expect != NULL, "--expect"};
    const Given sweep = {job->sweeps->len > 0, "--sweep"};
    const Given merge = {job->merge, "--merge"};
    const Given shard = {job->shard_count > 0, "--shard"};
    const Given checkpoint = {job->checkpoint != NULL, "--checkpoint"};
    const Given stddev = {job->stddev != NULL, "--stddev"};
    const Given embed = {job->embed, "--embed"};
    const Given noise = {job->noise > 0, "--noise"};
    const Given budget = {job->budget_seconds > 0, "--budget"};
    const Given bands = {job->bands, "--bands"};
    const Given describe = {job->describe, "--describe"};
    const Given skipped_frames = {job->checkpoint && job_frame_count(job) > 1, "a --checkpoint of frames"};
    const Given end = {0};
    return refuse_with(watch, (Given[]){check, expect, sweep, merge, shard, checkpoint, end}, error) &&
           refuse_with(sweep, (Given[]){probe, check, expect, merge, shard, checkpoint, stddev, embed, end},
                       error) &&
           refuse_with(sweep, (Given[]){describe, end}, error) &&
           refuse_with(expect, (Given[]){show, shard, skipped_frames, end}, error) &&
           refuse_with(check, (Given[]){probe, expect, show, merge, shard, checkpoint, embed, end}, error) &&
           refuse_with(merge, (Given[]){probe, expect, show, shard, checkpoint, embed, end}, error) &&
           refuse_with(
               bands,
               (Given[]){show, probe, expect, sweep, stddev, noise, budget, {job->serve, "--serve"}, end},
               error);
}

bool job_validate(Job *job, const GPtrArray *operands, Error *error) {
    if (!derive(job, error) || !take_operands(job, operands, error) || !check_combinations(job, error))
        return false;
    if (job->diff && !job->expect)
        return fail(error, STATUS_USAGE, "--diff needs a picture to compare with; add --expect REF");
    if (job->watch && g_strcmp0(job->source, "-") == 0)
        return fail(error, STATUS_USAGE, "standard input cannot be watched; name a file");
    if ((double)job->width * job->height > JOB_MAX_COUNT)
        return fail(error, STATUS_USAGE, "%dx%d is too large; the limit is %d pixels", job->width,
                    job->height, JOB_MAX_COUNT);
    return true;
}
