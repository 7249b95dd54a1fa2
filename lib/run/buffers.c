#include "run/buffers.h"

#include "base/suggest.h"
#include "plan/texture_input.h"

static bool refuse_name(const Run *run, const char *option, const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    FOR_EACH_RESOURCE (resource, run->plan) suggestion_offer(&suggestion, resource->name);
    error_set(error, STATUS_USAGE, "%s: no kernel that runs has a buffer, an input or an output '%s'", option,
              name);
    return suggestion_append(&suggestion, "", "--describe lists them", error);
}

bool buffers_check_names(const Run *run, Error *error) {
    for (guint i = 0; job_buffer_file(run->job, i); i++) {
        const char *name = job_buffer_file(run->job, i)->name;
        const char *option = i < run->job->outputs.saves->len ? "--save" : "--expect";
        const Resource *resource = plan_resource(run->plan, name);
        if (!resource) return refuse_name(run, option, name, error);
        if (resource_texture_shape(resource))
            return fail(error, STATUS_USAGE,
                        "%s: '%s' is a texture, whose layout is runcl's own; copy its texels to a buffer "
                        "with rc_texel_fetch, and name that",
                        option, name);
    }
    return true;
}

// With no picture, a range of 640x480 would be a guess, unless the kernel has memory of that size.
bool buffers_check_range(const Run *run, Error *error) {
    const PictureOptions *options = run->plan->options;
    const Step *entry = plan_entry(run->plan);
    if (run->plan->has_picture || options->over.text || options->width || options->height) return true;

    PictureShape shape = engine_shape(run->engine);
    const Resource *example = NULL;
    FOR_EACH_BINDING (binding, entry) {
        if (!binding->resource) continue;
        const Input *memory = engine_input(run->engine, binding->resource);
        if (memory->is_picture || memory->count == (size_t)shape.width * (size_t)shape.height ||
            (binding->resource->buffer && binding->resource->buffer->axes == 0))
            return true;
        if (!example) example = binding->resource;
    }
    return fail(error, STATUS_USAGE,
                "%s: there is no picture to give kernel %s its range; add --over with a count or a buffer, "
                "as in --over %s",
                options->source, entry->kernel->name, example ? example->name : "1024");
}

bool buffers_follow(const Run *run, Error *error) {
    for (guint i = 0; job_buffer_file(run->job, i); i++) {
        const BufferFile *file = job_buffer_file(run->job, i);
        if (!engine_follow_buffer(run->engine, plan_resource(run->plan, file->name), file->mean, error))
            return fail_in(error, "%s", file->path);
    }
    return true;
}

bool buffers_are_saved(const Job *job, int frame) {
    for (guint i = 0; i < job->outputs.saves->len; i++) {
        Destination files = destination_of_name(((BufferFile *)job->outputs.saves->pdata[i])->path);
        g_autofree char *path = destination_path(&files, frame);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) return false;
    }
    return true;
}
