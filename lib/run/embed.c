#include "run/embed.h"

#include "base/file.h"
#include "options/table.h"
#include "run/remarks.h"

static void warn_of_lost_inputs(Run *run) {
    FOR_EACH_RESOURCE (resource, run->plan) {
        const char *path = resource->path;
        if (path && (g_str_equal(path, "-") || file_is_pipe(path)))
            run_warn(run, "--embed stores no inputs, and '%s' has no file; a replay will need --set %s=FILE",
                     resource->name, resource->name);
    }
}

static bool check_compiler_options(const Job *job, const char *option, Error *error) {
    for (guint i = 0; i < job->picture.compiler_options->len; i++)
        if (!compiler_option_is_safe(job->picture.compiler_options->pdata[i]))
            return fail(error, STATUS_USAGE,
                        "%s: a recipe may pass only -D, -w, -Werror and -cl-... to the compiler; leave out "
                        "'%s', or %s",
                        option, (char *)job->picture.compiler_options->pdata[i], option);
    return true;
}

bool embed_check(Run *run, Error *error) {
    const Job *job = run->job;
    if (!job->outputs.embed) return true;
    if (job->outputs.shard_count > 1 && picture_frame_count(&job->picture) == 1)
        return fail(error, STATUS_USAGE,
                    "--embed: a shard's picture has only some of the samples, which a replay would not take; "
                    "leave out --embed");
    if (run->plan->samples_carry_state && picture_samples_are_open_ended(&job->picture) &&
        job->picture.end_frame > 1)
        return fail(error, STATUS_USAGE,
                    "--embed: the samples of %s change its buffers, and a replay could not know how many "
                    "each earlier frame took; use --samples in place of --noise and --budget",
                    job->picture.source);
    if (!check_compiler_options(job, "--embed", error)) return false;
    warn_of_lost_inputs(run);
    return true;
}

// A recipe has one count of samples, for this frame and for those before it.
static bool recipe_can_tell_samples(Run *run) {
    const Band *band = &run->band;
    int of_earlier_frames = MAX(run->job->picture.samples, 1);
    if (!run->plan->samples_carry_state || band->frame == 0 || band->samples == of_earlier_frames)
        return true;
    run_warn(
        run,
        "frame %d has %d samples and the frames before it %d, which no recipe can say; --embed stores none",
        band->frame, band->samples, of_earlier_frames);
    return false;
}

char *embed_recipe(Run *run) {
    const Job *job = run->job;
    if (!job->outputs.embed || !run_writes_output(run) || !recipe_can_tell_samples(run)) return NULL;
    PictureShape shape = engine_shape(run->engine);
    Outcome outcome = {shape.width, shape.height, run->band.frame,
                       picture_takes_samples(&job->picture) ? run->band.samples : 0};
    g_autofree InputOrigin *inputs = engine_input_origins(run->engine);
    return recipe_text(run->plan, run->session->source, inputs, outcome, job->outputs.path);
}

bool embed_recipe_for_merge(Run *run, char **recipe, Error *error) {
    const Job *job = run->job;
    if (job->outputs.shard_count && !check_compiler_options(job, "--shard", error)) return false;
    PictureShape shape = engine_shape(run->engine);
    Outcome outcome = {shape.width, shape.height, run_first_frame(run), MAX(job->picture.samples, 1)};
    g_autofree InputOrigin *inputs = engine_input_origins(run->engine);
    *recipe = recipe_text(run->plan, run->session->source, inputs, outcome, job->outputs.checkpoint);
    return true;
}
