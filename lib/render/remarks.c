#include "render/remarks.h"

#include "codec/video.h"
#include "render/destination.h"

#include <stdarg.h>
#include <string.h>

G_GNUC_PRINTF(3, 0)
static void send_remark(Run *run, const char *severity, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *line = g_strdup_printf("runcl: %s: %s\n", severity, text);
    run_send_text(run, MESSAGE_DIAGNOSTICS, line);
}

void run_warn(Run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_remark(run, "warning", format, arguments);
    va_end(arguments);
    run->report->has_warnings = true;
}

void run_note(Run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!run->job->quiet) send_remark(run, "note", format, arguments);
    va_end(arguments);
}

static void remark_on_samples(Run *run) {
    const Job *job = run->job;
    if (job->samples || job_samples_are_open_ended(job)) return;
    if (job->shutter > 0) run_warn(run, "--shutter blurs nothing with one sample; add --samples N");
    if (job->stddev) run_warn(run, "--stddev is 0 with one sample; add --samples N");
}

static void remark_on_shutter(Run *run) {
    if (run->job->shutter == 0 || !job_takes_samples(run->job)) return;
    FOR_EACH_STEP (step, run->plan)
        if (!step_runs_each_sample(step) && !step->pass->once && step_uses_builtin(step, BUILTIN_TIME))
            run_note(run,
                     "%s: pass %s runs once a frame, at the time when the shutter opens; to blur what it "
                     "makes, mark it each-sample",
                     step->pass->origin, step->kernel->name);
}

static void remark_on_size(Run *run) {
    const Job *job = run->job;
    if (job->lone_side == LONE_SIDE_WIDTH)
        run_note(run, "-w leaves the height at %d; to keep the proportions, write --size %dx", job->height,
                 job->width);
    if (job->lone_side == LONE_SIDE_HEIGHT)
        run_note(run, "-h leaves the width at %d; to keep the proportions, write --size x%d", job->width,
                 job->height);
}

static void remark_on_simulation(Run *run) {
    const Job *job = run->job;
    const Plan *plan = run->plan;
    if (job->first_frame == 0 || !plan->frames_carry_state) return;
    g_autoptr(GString) why = g_string_new(NULL);
    for (guint i = 0; i < plan->resources->len; i++) {
        const Resource *resource = plan->resources->pdata[i];
        if (!resource->carries_state) continue;
        g_string_append_printf(why, "%s'%s'", why->len ? ", " : "", resource->name);
    }
    if (why->len > 0)
        g_string_append(why,
                        " from one frame to the next; mark a buffer scratch if each frame fills it afresh, "
                        "and declare const what is only read");
    else
        g_string_append(why, "its variables from one frame to the next");
    run_note(run, "%d earlier frame%s simulated first, because %s keeps %s", job->first_frame,
             job->first_frame > 1 ? "s are" : " is", job->source, why->str);
}

static void remark_on_padding(Run *run) {
    // Groups this small leave most of a GPU's lanes idle, which shows from about this many work-items.
    const size_t small_group = 32;
    const size_t many_items = 100000;
    FOR_EACH_STEP (step, run->plan) {
        const Launch *launch = &run->scene->launches[step - run->plan->steps];
        const Range *range = &launch->range;
        if (step->pass && launch->repeat == 0) continue;
        if (range->padding_may_show)
            run_warn(
                run,
                "%s: kernel %s needs whole work-groups of %zu, so %zu work-items run in place of %zu, and "
                "it has no bounds check; add one such as 'if (i < width * height)', or choose a size "
                "that the group divides",
                run->job->source, step->kernel->name, range_group_items(range), range_launched_items(range),
                range->items);
        else if (run->job->check && range->room_items > range->items)
            run_warn(run,
                     "kernel %s needs whole work-groups of %zu, so an overrun within its last one goes "
                     "unseen; check with a size that the group divides",
                     step->kernel->name, range_group_items(range));
        if (range->dimensions == 1 && range->group_was_shrunk && range->group[0] < small_group &&
            range->items >= many_items)
            run_note(
                run,
                "kernel %s runs in work-groups of only %zu, to divide its %zu work-items; for speed, give "
                "it a bounds check and --local",
                step->kernel->name, range->group[0], range->items);
    }
}

static bool can_learn_extent(const Run *run, const Resource *resource) {
    FOR_EACH_STEP (step, run->plan)
        FOR_EACH_BINDING (binding, step) {
            if (resource->image && binding->sampler.normalized) return true;
            for (guint i = 0; binding->terms && i < binding->terms->len; i++)
                if (g_array_index(binding->terms, Term, i).resource == resource) return true;
        }
    const char *source = run->source->text->str;
    return resource->image && (strstr(source, "get_image_") || strstr(source, "CLK_NORMALIZED_COORDS_TRUE"));
}

// A kernel may take it for granted that an input of the picture's size has an element for each of its pixels.
static void remark_on_small_picture(Run *run) {
    const Scene *scene = run->scene;
    const size_t *whole = scene->whole_size.axes;
    if (extent_equal(scene->whole_size, (Extent){{(size_t)scene->width, (size_t)scene->height}})) return;
    for (guint i = 0; i < run->plan->resources->len; i++) {
        const Resource *resource = run->plan->resources->pdata[i];
        if (!extent_equal(scene_store(scene, resource)->input.file_extent, scene->whole_size)) continue;
        if (run->job->check)
            run_note(run,
                     "'%s' is shrunk to %dx%d with the picture; if the kernel counts on its size, add --size "
                     "%zux%zu",
                     resource->name, scene->width, scene->height, whole[0], whole[1]);
        else if (!can_learn_extent(run, resource))
            run_warn(run,
                     "the cells are %dx%d, and no kernel is told that '%s' is still %zux%zu; if it is read "
                     "pixel for pixel, add --size %zux%zu",
                     scene->width, scene->height, resource->name, whole[0], whole[1], whole[0], whole[1]);
    }
}

static void remark_on_output(Run *run) {
    const Job *job = run->job;
    Destination destination;
    if (!job->output || !destination_of_output(job, &destination, &(Error){0})) return;
    if (job->alpha && !destination_keeps_alpha(&destination))
        run_warn(run, "%s cannot hold the transparency of --alpha; write %s, or add --alpha=no", job->output,
                 destination.video ? "webm, gif or numbered PNG files" : "png or exr");
    double max_fps = destination.video ? destination.video->max_fps : 0;
    if (max_fps > 0 && job->fps > max_fps && job_frame_count(job) > 1)
        run_warn(run, "%s shows at most %g frames a second, so some are left out; add --fps %g", job->output,
                 max_fps, max_fps);
}

void remarks_before_frames(Run *run) {
    const GPtrArray *lists[] = {run->source->warnings, run->job->warnings};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (guint i = 0; i < lists[list]->len; i++) run_warn(run, "%s", (char *)lists[list]->pdata[i]);
    for (guint i = 0; i < run->scene->stores->len; i++) {
        const char *warning = ((Store *)run->scene->stores->pdata[i])->input.warning;
        if (warning) run_warn(run, "%s", warning);
    }
    remark_on_samples(run);
    remark_on_shutter(run);
    remark_on_size(run);
    remark_on_small_picture(run);
    remark_on_simulation(run);
    remark_on_padding(run);
    remark_on_output(run);
}

void remarks_after_frames(Run *run) {
    for (guint i = 0; i < run->plan->resources->len; i++) {
        const Resource *resource = run->plan->resources->pdata[i];
        const VideoReader *video = scene_store(run->scene, resource)->input.video;
        int64_t length = video ? video_reader_length_if_passed(video) : 0;
        if (length > 1)
            run_note(run, "%s has %" G_GINT64_FORMAT " frames, and its last one is repeated after that",
                     resource->path, length);
    }
}
