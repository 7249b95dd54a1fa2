#include "run/describe_live.h"

#include "plan/texture_input.h"
#include "shader/shader.h"
#include "shader/tabs.h"
#include "shader/wiring.h"
#include "sink/destination.h"
#include "sink/soundtrack.h"

#include <string.h>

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

static bool has_pass_once(const Plan *plan) {
    FOR_EACH_STEP (step, plan)
        if (step->pass && step->pass->once) return true;
    return false;
}

static bool tab_mentions(const PictureOptions *picture, const Source *source, TabKind tab, const char *name) {
    return shader_has_tab(picture, tab) && strstr(tab_file(picture, source, tab)->text, name);
}

// The tab is not compiled for a view, so its text must tell. What it includes may name anything.
static char *heard_names(const Description *description, const PictureOptions *picture,
                         const Source *source) {
    GString *names = g_string_new(NULL);
    for (guint i = 0; description->has_sound_tab && i < description->parameters->len; i++) {
        const char *name = g_array_index(description->parameters, DescribedArgument, i).name;
        const char *const signs[] = {name, "include"};
        bool is_heard = false;
        for (size_t k = 0; k < G_N_ELEMENTS(signs); k++)
            is_heard |= tab_mentions(picture, source, TAB_SOUND, signs[k]) ||
                        tab_mentions(picture, source, TAB_COMMON, signs[k]);
        if (is_heard) g_string_append_printf(names, "%s%s", names->len ? " " : "", name);
    }
    return g_string_free(names, false);
}

void describe_for_live_view(Description *description, const Job *job, const Source *source,
                            const Plan *plan) {
    const PictureOptions *picture = &job->picture;
    description->viewable = viewable_names(plan);
    description->keeps_buffers = keeps_buffers(plan);
    description->keys_would_make_state =
        plan->rewrites_alike && picture->shutter == 0 && !has_pass_once(plan);
    description->takes_mouse = plan->takes_mouse;
    description->takes_click = takes_click(plan);
    description->reads_keyboard = picture->is_shader && wiring_reads_keyboard(picture);
    // A shader's rows may be stored upside down, which its code does not see.
    description->is_flipped = picture->flip != (picture->is_shader && wiring_stores_bottom_first(picture));
    description->exposure_stops = outputs_tone(&job->outputs).exposure_stops;
    description->has_sound_tab = shader_has_tab(picture, TAB_SOUND) && !job->outputs.audio;
    if (!description->has_sound_tab) description->sound_file = soundtrack_file(picture, &job->outputs);
    description->heard = heard_names(description, picture, source);
    // Sound needs a timeline, even under a picture that stands still.
    description->is_animated |= job->command.serve && (description->has_sound_tab || description->sound_file);
}
