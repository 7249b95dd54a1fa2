#include "plan/wiring.h"

#include "options/declare.h"
#include "options/parse.h"
#include "plan/value.h"

#include <string.h>

const char *const extent_suffixes[] = {"_count", "_width", "_height", "_depth", NULL};

const Resource *find_measured(const Plan *plan, const char *name) {
    const Resource *resource = plan_resource(plan, name);
    return !resource && plan->finished && g_str_equal(name, "out") ? plan_output(plan) : resource;
}

bool find_builtin(const Plan *plan, const char *name, BuiltinUse *use) {
    for (use->builtin = 0; use->builtin < BUILTIN_EXTENT; use->builtin++)
        if (g_str_equal(name, builtin_names[use->builtin])) return true;
    for (size_t i = 0; extent_suffixes[i]; i++) {
        if (!g_str_has_suffix(name, extent_suffixes[i])) continue;
        g_autofree char *stem = g_strndup(name, strlen(name) - strlen(extent_suffixes[i]));
        use->resource = find_measured(plan, stem);
        use->axis = (int)i - 1;
    }
    return use->resource != NULL;
}

// A setting A.B has long meant the field B of a struct A.
static bool names_struct(const Plan *plan, const char *name) {
    const GArray *arguments = plan->signatures->arguments;
    for (guint i = 0; i < arguments->len; i++) {
        const Argument *argument = &g_array_index(arguments, Argument, i);
        if (argument->kind == ARGUMENT_VALUE && g_str_equal(argument->name, name) &&
            argument_type(plan->signatures, argument)->kind == TYPE_STRUCT)
            return true;
    }
    return false;
}

void wire_by_name(const Plan *plan, const Step *step, Binding *binding) {
    const char *argument = binding->argument->name;
    g_autofree char *own_name = step->pass ? g_strconcat(step->pass->label, ".", argument, NULL) : NULL;
    const Setting *own = own_name ? picture_setting(plan->options, own_name) : NULL;
    bool has_own = own && (own->is_of_pass || !names_struct(plan, step->pass->label));
    binding->setting = has_own ? own : picture_setting(plan->options, argument);
    binding->name = has_own ? own->name : argument;
}

static const Binding *find_argument(const Step *step, const char *name) {
    FOR_EACH_BINDING (binding, step)
        if (g_str_equal(binding->argument->name, name)) return binding;
    return NULL;
}

static bool refuse_argument(const Step *step, const char *name, Error *error) {
    g_autofree char *typed = g_strconcat(name, "=", NULL);
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) cure =
        g_string_new(step->kernel->argument_count ? "its arguments are" : "it has none");
    Suggestion suggestion = {.typed = typed};
    FOR_EACH_BINDING (binding, step) {
        g_ptr_array_add(known, g_strconcat(binding->argument->name, "=", NULL));
        suggestion_offer(&suggestion, known->pdata[known->len - 1]);
        g_string_append_printf(cure, " %s", binding->argument->name);
    }
    pass_words_offer(&suggestion);
    error_set(error, STATUS_USAGE, "%s: '%s' is neither a word of a pass nor an argument of kernel %s",
              step->pass->origin, name, step->kernel->name);
    return suggestion_append(&suggestion, "", cure->str, error);
}

bool wire_check_arguments(const Step *step, Error *error) {
    for (guint i = 0; step->pass && i < step->pass->arguments->len; i++) {
        const char *bound = step->pass->arguments->pdata[i];
        g_autofree char *name = g_strndup(bound, strcspn(bound, "."));
        if (!find_argument(step, name)) return refuse_argument(step, name, error);
    }
    return true;
}

// NULL unless the setting's value is a plain name, other than its own.
static const char *named_by(const Setting *setting) {
    if (!setting || !setting->text || setting->expected_hash || !is_setting_name(setting->text)) return NULL;
    return g_str_equal(setting->text, setting->name) ? NULL : setting->text;
}

static bool names_memory(const Plan *plan, const Step *step, const char *name) {
    const PictureOptions *options = plan->options;
    const Binding *of_entry = find_argument(plan_entry(plan), name);
    return picture_setting(options, name) || g_hash_table_contains(options->buffers_by_name, name) ||
           (of_entry && argument_is_memory(of_entry->argument)) ||
           (step_runs_after(step) && g_str_equal(name, "out"));
}

static bool links_to_memory(Plan *plan, const Step *step, const Setting *setting) {
    const char *name = named_by(setting);
    if (!name) return false;
    size_t stem_length =
        strlen(name) - (g_str_has_suffix(name, PREVIOUS_SUFFIX) ? strlen(PREVIOUS_SUFFIX) : 0);
    g_autofree char *stem = g_strndup(name, stem_length);
    if (!names_memory(plan, step, name) && !names_memory(plan, step, stem)) return false;

    // Such a setting has always named a file.
    g_autofree char *path = setting_as_path(setting);
    if (setting->is_of_pass || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) return true;
    g_ptr_array_add(plan->warnings, g_strdup_printf("%s: '%s' names both a file and memory, and %s gets the "
                                                    "file; write ./%s if that is meant, or else rename one",
                                                    setting->origin, name, setting->name, name));
    return false;
}

static bool links_to_value(const Plan *plan, const Binding *binding) {
    const char *name = named_by(binding->setting);
    if (!name || binding->argument->kind != ARGUMENT_VALUE || g_str_equal(name, "mouse") ||
        find_builtin(plan, name, &(BuiltinUse){0}))
        return false;
    if (binding->type->kind == TYPE_NUMBER)
        FOR_EACH_FIELD (member, binding->type)
            if (g_str_equal(member->field, name)) return false;
    return picture_setting(plan->options, name) && !plan_resource(plan, name);
}

// A plain name that is neither memory nor a file is likely a buffer's, misspelt or never declared. Outside a
// pass it may also be a file that is still to come, which is left for the input's own message.
static bool check_memory_name(const Plan *plan, const Binding *binding, Error *error) {
    const Setting *setting = binding->setting;
    if (!named_by(setting) || !is_identifier(setting->text)) return true;
    g_autofree char *path = setting_path(setting, binding->argument, binding->type);
    if (!path || g_file_test(path, G_FILE_TEST_EXISTS)) return true;

    Suggestion suggestion = {.typed = setting->text};
    const PictureOptions *options = plan->options;
    for (guint i = 0; i < options->buffers->len; i++)
        suggestion_offer(&suggestion, ((BufferSpec *)options->buffers->pdata[i])->name);
    if (!setting->is_of_pass && !suggestion.nearest) return true;
    for (guint i = 0; i < options->settings->len; i++)
        suggestion_offer(&suggestion, ((Setting *)options->settings->pdata[i])->name);
    g_autofree char *cure = g_strdup_printf("declare it with --buffer %s", setting->text);
    error_set(error, STATUS_USAGE, "%s: %s: there is no buffer, input or file '%s'", setting->origin,
              setting->name, setting->text);
    return suggestion_append(&suggestion, "", cure, error);
}

bool wire_follow_links(Plan *plan, const Step *step, Binding *binding, Error *error) {
    const PictureOptions *options = plan->options;
    bool is_memory = argument_is_memory(binding->argument);
    for (guint links = 0; binding->setting; links++) {
        const Setting *link = binding->setting;
        if (!(is_memory ? links_to_memory(plan, step, link) : links_to_value(plan, binding))) break;
        if (links > options->settings->len)
            return fail(error, STATUS_USAGE, "%s: %s=%s leads back to itself; give one of them a value",
                        link->origin, link->name, link->text);
        g_hash_table_add(plan->links, (void *)link);
        binding->name = link->text;
        binding->setting = picture_setting(options, link->text);

        // These name memory, whatever an argument of the same name is bound to. So a=b and b=a swap two
        // buffers.
        bool is_buffer = g_hash_table_contains(options->buffers_by_name, link->text) ||
                         g_str_has_suffix(link->text, PREVIOUS_SUFFIX);
        if (is_memory && is_buffer && links_to_memory(plan, step, binding->setting)) binding->setting = NULL;
    }
    return !is_memory || check_memory_name(plan, binding, error);
}

bool wire_stem(Plan *plan, const Step *step, const char *stem, Binding *binding, Error *error) {
    static const Argument pointer = {.kind = ARGUMENT_GLOBAL};
    static const Type unknown = {.nodes = 1};
    const Binding *own = find_argument(step, stem);
    *binding = own ? *own
                   : (Binding){.argument = &pointer,
                               .type = &unknown,
                               .name = stem,
                               .setting = picture_setting(plan->options, stem)};
    return own || wire_follow_links(plan, step, binding, error);
}
