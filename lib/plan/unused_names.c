// Refuses a setting or a buffer that nothing uses, which is likely misspelt.
#include "plan/bind.h"

#include "base/suggest.h"

#include <string.h>

// As a link, or in a count.
static bool is_mentioned(const PictureOptions *options, const char *name) {
    for (guint i = 0; i < options->settings->len; i++) {
        const char *text = ((Setting *)options->settings->pdata[i])->text;
        g_auto(GStrv) words = g_strsplit_set(text && strstr(text, name) ? text : "", "*/+-()[], ", 0);
        if (g_strv_contains((const char *const *)words, name)) return true;
    }
    return false;
}

static bool refuse_shadowed(const Plan *plan, const char *name, const char *origin, Error *error) {
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (step->pass && g_str_equal(binding->argument->name, name))
                return fail(error, STATUS_USAGE,
                            "%s: each pass binds its own '%s', so nothing takes this value; set that of one "
                            "pass, as in %s.%s=",
                            origin, name, step->pass->label, name);
    return true;
}

// A pragma may speak of a kernel that --kernel leaves out, but a flag that does nothing is a mistake.
static bool check_name_is_used(const Plan *plan, const char *name, const char *origin, bool from_pragma,
                               Error *error) {
    if (from_pragma && plan->options->has_idle_tab) return true;
    if (plan_resource(plan, name) || (plan->takes_mouse && g_str_equal(name, "mouse"))) return true;
    FOR_EACH_RESOURCE (resource, plan)
        if (resource->part && g_str_equal(resource->setting->name, name)) return true;
    if (g_hash_table_contains(from_pragma ? plan->options->mentioned_names : plan->counts, name)) return true;
    if (g_hash_table_contains(plan->fields, name)) return true;
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (g_str_equal(binding->name, name)) return true;
    if (g_hash_table_contains(plan->links, picture_setting(plan->options, name)) ||
        (from_pragma && is_mentioned(plan->options, name)))
        return true;
    const GArray *arguments = plan->signatures->arguments;
    for (guint i = 0; from_pragma && i < arguments->len; i++)
        if (g_str_equal(g_array_index(arguments, Argument, i).name, name)) return true;
    if (!refuse_shadowed(plan, name, origin, error)) return false;

    Suggestion suggestion = {.typed = name};
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step) suggestion_offer(&suggestion, binding->name);
    g_autoptr(GPtrArray) indirect = plan_indirect_parameters(plan);
    for (guint i = 0; i < indirect->len; i++)
        suggestion_offer(&suggestion, ((Binding *)indirect->pdata[i])->setting->name);
    error_set(error, STATUS_USAGE, "%s: no kernel that runs has an argument '%s'", origin, name);
    return suggestion_append(&suggestion, "", "--describe lists the arguments", error);
}

bool check_names_are_used(const Plan *plan, Error *error) {
    for (guint i = 0; i < plan->options->settings->len; i++) {
        const Setting *setting = plan->options->settings->pdata[i];
        if (!setting->is_wired &&
            !check_name_is_used(plan, setting->name, setting->origin, setting->from_pragma, error))
            return false;
    }
    for (guint i = 0; i < plan->options->buffers->len; i++) {
        const BufferSpec *buffer = plan->options->buffers->pdata[i];
        if (!check_name_is_used(plan, buffer->name, buffer->origin, true, error)) return false;
    }
    return true;
}
