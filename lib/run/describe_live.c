#include "run/describe_live.h"

#include "plan/texture_input.h"
#include "shader/shader.h"
#include "shader/tabs.h"
#include "shader/wiring.h"
#include "sink/destination.h"
#include "sink/soundtrack.h"

// Textures and a shader's mipmaps have layouts of runcl's own.
static bool is_viewable(const Plan *plan, const Resource *resource) {
    if (resource->role == ROLE_INPUT)
        return !resource_texture_shape(resource) && resource->part == PART_WHOLE;
    if (resource->role != ROLE_BUFFER) return false;
    return !plan->options->is_shader || !(g_str_has_suffix(resource->name, LEVELS_SUFFIX) ||
                                          g_str_equal(resource->name, SHADER_SOUND_BUFFER));
}

static char *viewable_names(const Plan *plan) {
    GString *names = g_string_new(NULL);
    FOR_EACH_RESOURCE (resource, plan)
        if (is_viewable(plan, resource))
            g_string_append_printf(names, "%s%s", names->len ? " " : "", resource->name);
    return g_string_free(names, false);
}

static bool keeps_buffers(const Plan *plan) {
    FOR_EACH_RESOURCE (resource, plan)
        if (resource->written && resource->role != ROLE_OUTPUT && resource->role != ROLE_FINISHED &&
            !resource->is_only_after && !resource_is_scratch(resource) &&
            !(resource->buffer && resource->buffer->is_redrawn))
            return true;
    return false;
}

static bool takes_click(const Plan *plan) {
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (binding->is_mouse && g_str_equal(binding->name, CLICK_NAME)) return true;
    return false;
}

void describe_for_live_view(Description *description, const Job *job, const Plan *plan) {
    const PictureOptions *picture = &job->picture;
    description->viewable = viewable_names(plan);
    description->keeps_buffers = keeps_buffers(plan);
    description->takes_mouse = plan->takes_mouse;
    description->takes_click = takes_click(plan);
    description->reads_keyboard = picture->is_shader && wiring_reads_keyboard(picture);
    // A shader's rows may be stored upside down, which its code does not see.
    description->is_flipped = picture->flip != (picture->is_shader && wiring_stores_bottom_first(picture));
    description->exposure_stops = outputs_tone(&job->outputs).exposure_stops;
    description->has_sound_tab = shader_has_tab(picture, TAB_SOUND) && !job->outputs.audio;
    if (!description->has_sound_tab) description->sound_file = soundtrack_file(picture, &job->outputs);
    // Sound needs a timeline, even under a picture that stands still.
    description->is_animated |= job->command.serve && (description->has_sound_tab || description->sound_file);
}
