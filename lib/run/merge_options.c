#include "run/merge_options.h"

static bool is_only_for_after(const Plan *plan, const Setting *setting) {
    const Binding *field = g_hash_table_lookup(plan->fields, setting->name);
    bool is_taken = false;
    FOR_EACH_STEP (step, plan) {
        FOR_EACH_BINDING (binding, step) {
            if (binding->setting != setting && !(field && field->argument == binding->argument)) continue;
            if (!step_runs_after(step)) return false;
            is_taken = true;
        }
    }
    return is_taken;
}

bool merge_check_options(const Run *run, Error *error) {
    if (!run->job->command.merge) return true;
    const PictureOptions *flags = &run->session->flags->picture;
    const char *const allowed[] = {"tonemap", "exposure", "depth",   "compression",
                                   "quality", "timeout",  "denoise", NULL};
    for (size_t i = 0; i < json_array_size(flags->history); i++) {
        const char *name = json_string_value(json_array_get(json_array_get(flags->history, i), 0));
        if (!g_strv_contains(allowed, name))
            return fail(error, STATUS_USAGE,
                        "--merge cannot change --%s, since the samples are taken; give it to the shards",
                        name);
    }
    for (guint i = 0; i < run->plan->options->settings->len; i++) {
        const Setting *setting = run->plan->options->settings->pdata[i];
        if (setting->rank >= RANK_PRESET && !is_only_for_after(run->plan, setting))
            return fail(error, STATUS_USAGE,
                        "--merge can set only arguments that passes after the mean alone take, and '%s' is "
                        "none; give it to the shards",
                        setting->name);
    }
    return true;
}
