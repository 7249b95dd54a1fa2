#include "run/remarks.h"

#include "codec/video.h"
#include "run/flow_remarks.h"
#include "run/lanes_remarks.h"
#include "sink/destination.h"

#include <stdarg.h>
#include <string.h>

static void remark_on_samples(Run *run) {
    const Job *job = run->job;
    if (run->session->flags->picture.denoise && !job->picture.takes_lone_sample &&
        !picture_is_denoised(&job->picture))
        run_warn(run, "--denoise cannot tell noise from detail with one sample; add --samples N");
    if (job->picture.takes_lone_sample)
        run_note(run, "--sample renders number %d alone; for a mean of several, write --samples",
                 job->picture.lone_sample);
    if (job->picture.takes_lone_sample && job->outputs.stddev)
        run_warn(run, "--stddev is 0 with one sample; leave out --sample");
    if (job->picture.takes_lone_sample || job->picture.samples ||
        picture_samples_are_open_ended(&job->picture))
        return;
    if (job->picture.shutter > 0) run_warn(run, "--shutter blurs nothing with one sample; add --samples N");
    if (job->outputs.stddev) run_warn(run, "--stddev is 0 with one sample; add --samples N");
}

static void remark_on_guides(Run *run) {
    if (!picture_is_denoised(&run->job->picture)) return;
    FOR_EACH_RESOURCE (resource, run->plan)
        if (engine_guide_of(resource) != GUIDE_COUNT && !engine_can_guide(run->engine, resource))
            run_warn(run,
                     "--denoise cannot use the buffer '%s', which is not 1, 3 or 4 floats for each pixel; "
                     "declare it as float3 with no size, or rename it",
                     resource->name);
}

static void remark_on_shutter(Run *run) {
    if (run->job->picture.shutter == 0 || !picture_takes_samples(&run->job->picture)) return;
    const char *cure = run->job->picture.is_shader ? "draw it in the image tab" : "mark it each-sample";
    FOR_EACH_STEP (step, run->plan)
        if (!step_runs_each_sample(step) && !step->pass->once && !step->pass->after &&
            step_follows_time(step))
            run_note(run,
                     "%s: pass %s runs once a frame, at the time when the shutter opens; to blur what it "
                     "makes, %s",
                     step->pass->origin, step->kernel->name, cure);
}

static void remark_on_sound_tab(Run *run) {
    FOR_EACH_STEP (step, run->plan)
        if (step->pass && step->pass->is_on_demand && step_follows_time(step))
            run_warn(
                run,
                "%s: the sound tab is made in one go, so its keys and iTime keep their values of frame 0; "
                "use the time that mainSound gets",
                step->pass->origin);
}

// It stores the elements 12 bytes apart, and reads them 16 apart.
static void remark_on_nvidia(Run *run) {
    Place place = study_constant_float3_array(engine_program(run->engine)->study);
    if (place.file && g_str_has_prefix(device_info(run->session->device)->platform, "NVIDIA"))
        run_warn(
            run,
            "%s:%d: NVIDIA's compiler can misread a constant array of float3; make it float4, and use .xyz",
            place.file->path, place.line);
}

static void remark_on_size(Run *run) {
    const Job *job = run->job;
    if (job->picture.lone_side == LONE_SIDE_WIDTH)
        run_note(run, "-w leaves the height at %d; to keep the proportions, write --size %dx",
                 job->picture.height, job->picture.width);
    if (job->picture.lone_side == LONE_SIDE_HEIGHT)
        run_note(run, "-h leaves the width at %d; to keep the proportions, write --size x%d",
                 job->picture.width, job->picture.height);
}

static void remark_on_simulation(Run *run) {
    const Job *job = run->job;
    const Plan *plan = run->plan;
    // A live view shows the progress instead.
    if (job->picture.first_frame == 0 || !plan->frames_carry_state || run->request->is_live) return;
    g_autoptr(GString) why = g_string_new(NULL);
    FOR_EACH_RESOURCE (resource, plan) {
        if (!resource->carries_state) continue;
        g_string_append_printf(why, "%s'%s'", why->len ? ", " : "", resource->name);
    }
    if (job->picture.is_shader)
        g_string_append(why, " from one frame to the next");
    else if (why->len > 0)
        g_string_append(why,
                        " from one frame to the next; mark a buffer scratch if each frame fills it afresh, "
                        "and declare const what is only read");
    else
        g_string_append(why, "its variables from one frame to the next");
    run_note(run, "%d earlier frame%s simulated first, because %s keeps %s", job->picture.first_frame,
             job->picture.first_frame > 1 ? "s are" : " is", job->picture.source, why->str);
}

static void remark_on_padding(Run *run) {
    // Groups this small leave most of a GPU's lanes idle, which shows from about this many work-items.
    const size_t small_group = 32;
    const size_t many_items = 100000;
    FOR_EACH_STEP (step, run->plan) {
        StepInfo info = engine_step_info(run->engine, step);
        const Range *range = &info.range;
        if (info.repeat == 0) continue;
        if (range->padding_may_show)
            run_warn(
                run,
                "%s: kernel %s needs whole work-groups of %zu, so %zu work-items run in place of %zu, and "
                "it has no bounds check; add one such as 'if (i < width * height)', or choose a size "
                "that the group divides",
                run->job->picture.source, step->kernel->name, range_group_items(range),
                range_launched_items(range), range->items);
        else if (run->job->command.check && range->room_items > range->items)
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
            for (guint i = 0; binding->builtins && i < binding->builtins->len; i++)
                if (g_array_index(binding->builtins, BuiltinUse, i).resource == resource) return true;
        }
    return resource->image && study_adapts_to_images(engine_program(run->engine)->study);
}

// A kernel may take it for granted that an input of the picture's size has an element for each of its pixels.
static void remark_on_small_picture(Run *run) {
    PictureShape shape = engine_shape(run->engine);
    const size_t *whole = shape.whole_size.axes;
    if (extent_equal(shape.whole_size, (Extent){{(size_t)shape.width, (size_t)shape.height}})) return;
    FOR_EACH_RESOURCE (resource, run->plan) {
        if (!extent_equal(engine_input(run->engine, resource)->file_extent, shape.whole_size)) continue;
        if (run->job->command.check)
            run_note(run,
                     "'%s' is shrunk to %dx%d with the picture; if the kernel counts on its size, add --size "
                     "%zux%zu",
                     resource->name, shape.width, shape.height, whole[0], whole[1]);
        else if (!can_learn_extent(run, resource))
            run_warn(run,
                     "the cells are %dx%d, and no kernel is told that '%s' is still %zux%zu; if it is read "
                     "pixel for pixel, add --size %zux%zu",
                     shape.width, shape.height, resource->name, whole[0], whole[1], whole[0], whole[1]);
    }
}

static void remark_on_output(Run *run, OutputOptions output) {
    const Job *job = run->job;
    Destination destination;
    if (!destination_of_output(&output, &destination, &(Error){0})) return;
    if (job->picture.alpha && !destination_keeps_alpha(&destination))
        run_warn(run, "%s cannot hold the transparency of --alpha; write %s, or add --alpha=no", output.path,
                 destination.video ? "webm, gif or numbered PNG files" : "png or exr");
    double max_fps = destination.video ? destination.video->max_fps : 0;
    if (max_fps > 0 && job->picture.fps > max_fps && picture_frame_count(&job->picture) > 1)
        run_warn(run, "%s shows at most %g frames a second, so some are left out; add --fps %g", output.path,
                 max_fps, max_fps);
}

void remarks_before_frames(Run *run) {
    const GPtrArray *lists[] = {run->session->source->warnings, run->job->picture.warnings,
                                run->plan->warnings, study_warnings(engine_program(run->engine)->study)};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (guint i = 0; i < lists[list]->len; i++) run_warn(run, "%s", (char *)lists[list]->pdata[i]);
    FOR_EACH_RESOURCE (resource, run->plan) {
        const char *warning = engine_input(run->engine, resource)->warning;
        g_auto(GStrv) lines = g_strsplit(warning ? warning : "", "\n", 0);
        for (char **line = lines; *line; line++) run_warn(run, "%s", *line);
    }
    remark_on_samples(run);
    remark_on_guides(run);
    remark_on_shutter(run);
    remark_on_sound_tab(run);
    remark_on_size(run);
    remark_on_nvidia(run);
    remark_on_small_picture(run);
    remark_on_simulation(run);
    remark_on_padding(run);
    for (int i = 0; i < outputs_picture_count(&run->job->outputs); i++)
        remark_on_output(run, outputs_for_picture(&run->job->outputs, i));
    flow_remarks_before_frames(run);
    lanes_remarks_before_frames(run);
}

void remarks_after_frames(Run *run) {
    flow_remarks_after_frames(run);
    lanes_remarks_after_frames(run);
    FOR_EACH_RESOURCE (resource, run->plan) {
        const Input *input = engine_input(run->engine, resource);
        int64_t length = input->video && !input->is_texture ? video_reader_length_if_passed(input->video) : 0;
        if (length > 1)
            run_note(run, "%s has %" G_GINT64_FORMAT " frames, and its last one is repeated after that",
                     resource->path, length);
    }
}
