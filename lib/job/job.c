#include "job/job.h"

#include "job/declare.h"
#include "job/options.h"
#include "job/validate.h"

#include <string.h>

Job *job_new(void) {
    Job *job = g_new(Job, 1);
    *job = (Job){
        .platform = -1,
        .keep_warm_seconds = -1,
        .fps = 30,
        .end_frame = 1,
        .aa = 1,
        .tolerance_levels = 1,
        .defines = g_ptr_array_new_with_free_func(g_free),
        .include_folders = g_ptr_array_new_with_free_func(g_free),
        .compiler_options = g_ptr_array_new_with_free_func(g_free),
        .presets = g_ptr_array_new_with_free_func(g_free),
        .sweeps = g_ptr_array_new_with_free_func(g_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .parts = g_ptr_array_new_with_free_func(g_free),
        .settings = g_ptr_array_new_with_free_func(setting_free),
        .buffers = g_ptr_array_new_with_free_func(buffer_spec_free),
        .passes = g_ptr_array_new_with_free_func(pass_spec_free),
        .settings_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .buffers_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .counted_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .history = json_array(),
    };
    return job;
}

void job_free(Job *job) {
    if (!job) return;
    char *texts[] = {job->source, job->output,     job->device, job->kernel, job->out,   job->format,
                     job->stddev, job->checkpoint, job->expect, job->diff,   job->replay};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    GPtrArray *lists[] = {job->defines, job->include_folders, job->compiler_options, job->presets,
                          job->sweeps,  job->parts,           job->settings,         job->buffers,
                          job->passes,  job->warnings};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) g_ptr_array_unref(lists[i]);
    g_hash_table_unref(job->settings_by_name);
    g_hash_table_unref(job->buffers_by_name);
    g_hash_table_unref(job->counted_names);
    json_decref(job->history);
    g_free(job);
}

Setting *job_setting(const Job *job, const char *name) {
    return g_hash_table_lookup(job->settings_by_name, name);
}

bool job_takes_samples(const Job *job) {
    bool saves_samples = job->checkpoint && job_frame_count(job) == 1;
    return job->samples || job_samples_are_open_ended(job) || job->stddev || saves_samples;
}

int job_opencl_c_version(const Job *job) {
    const char prefix[] = "-cl-std=CL";
    int version = 0;
    for (guint i = 0; i < job->compiler_options->len; i++) {
        const char *option = job->compiler_options->pdata[i];
        if (g_str_has_prefix(option, prefix)) version = MAX(g_ascii_digit_value(option[strlen(prefix)]), 0);
    }
    return version;
}

// Finds the option that a word starts with, and a value that is joined to it.
static bool read_flag(const char *word, OptionUse *use, Error *error) {
    if (word[1] == '-') {
        size_t length = strcspn(word + 2, "=");
        g_autofree char *name = g_strndup(word + 2, length);
        use->value = word[2 + length] ? word + 3 + length : NULL;
        use->option = option_find(name, "--", error);
        return use->option != NULL;
    }
    use->value = word[2] ? word + 2 : NULL;
    Error ignored;
    if (use->value && option_find(word + 1, "", &ignored))
        return fail(error, STATUS_USAGE, "unknown option '%s'; did you mean '-%s'?", word, word);
    for (use->option = options; use->option->help; use->option++)
        if (use->option->letter == word[1]) return true;
    return fail(error, STATUS_USAGE, "unknown option '%s'; 'runcl --help' lists the options", word);
}

bool job_apply_words(Job *job, char *const *words, bool read_presets, Error *error) {
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    bool only_operands = false;
    for (char *const *word = words; *word; word++) {
        if (only_operands || (*word)[0] != '-' || !(*word)[1]) {
            g_ptr_array_add(operands, *word);
            continue;
        }
        only_operands = g_str_equal(*word, "--");
        if (only_operands) continue;
        OptionUse use = {0};
        if (!read_flag(*word, &use, error)) return false;
        const char *value_name = use.option->value_name;
        if (!use.value && value_name && !g_str_has_prefix(value_name, "[=") && word[1]) use.value = *++word;
        if (!read_presets && use.option->parse == declare_preset && use.value)
            g_ptr_array_add(job->presets, g_strdup(use.value));
        else if (!option_apply(job, use, error))
            return false;
    }
    return job->help || job->version || job_validate(job, operands, error);
}

bool job_apply_pragma(Job *job, const char *text, Origin origin, Error *error) {
    size_t name_length = strcspn(text, " \t=");
    g_autofree char *name = g_strndup(text, name_length);
    g_autofree char *rest = g_strstrip(g_strdup(text + name_length + (text[name_length] == '=')));
    OptionUse use = {.origin = origin, .value = *rest ? rest : NULL};
    use.option = option_find(g_str_equal(name, "D") ? "define" : name, "#pragma runcl ", error);
    if (!use.option) return fail_in(error, "%s:%d", origin.file, origin.line);
    char *closing = *rest == '"' ? strchr(rest + 1, '"') : NULL;
    if (closing && !closing[1]) {
        *closing = 0;
        use.value = rest + 1;
    }
    return option_apply(job, use, error);
}
