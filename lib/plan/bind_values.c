#include "plan/bind.h"

#include "base/file.h"
#include "base/suggest.h"
#include "options/parse.h"
#include "plan/scene_input.h"
#include "plan/value.h"

#include <string.h>

static bool resolve(Plan *plan, Binding *binding, const Reference *reference, Error *error) {
    BuiltinUse use = {.offset = reference->offset, .scalar = reference->scalar};
    if (find_builtin(plan, reference->name, &use)) {
        g_array_append_val(binding->builtins, use);
        return true;
    }
    bool is_parameter = is_identifier(reference->name) && picture_setting(plan->options, reference->name) &&
                        !plan_resource(plan, reference->name);
    if (is_parameter || is_formula(reference->name)) {
        use = (BuiltinUse){use.offset, use.scalar, BUILTIN_COUNT,
                           .count = bind_formula(plan, reference->name, true, error)};
        if (use.count) g_array_append_val(binding->builtins, use);
        return use.count != NULL;
    }

    if (plan_resource(plan, reference->name))
        return fail(error, STATUS_USAGE,
                    "'%s' is memory, not a number; write %s[0] for its first number, or %s_count",
                    reference->name, reference->name, reference->name);

    Suggestion suggestion = {.typed = reference->name};
    for (size_t i = 0; i < G_N_ELEMENTS(builtin_names); i++) suggestion_offer(&suggestion, builtin_names[i]);
    for (guint i = 0; i < plan->options->settings->len; i++) {
        const Setting *setting = plan->options->settings->pdata[i];
        if (setting != binding->setting && !g_str_equal(setting->name, reference->name))
            suggestion_offer(&suggestion, setting->name);
    }
    error_set(error, STATUS_USAGE, "'%s' is neither a number nor a built-in", reference->name);
    return suggestion_append(&suggestion, "", "write a number, or a name such as width or time", error);
}

static bool follow_keys(Plan *plan, Binding *binding, const Setting *setting, Error *error) {
    KeyTrack *track = key_track_new(setting, binding->type, error);
    if (!track) return false;
    g_ptr_array_add(plan->tracks, track);
    binding->json = json_string(setting->text);
    Scalar scalar = track->scalar;
    for (int lane = 0; lane < track->lanes; lane++) {
        BuiltinUse use = {(size_t)lane * scalars[scalar].bytes, scalar, BUILTIN_KEYED, .axis = lane,
                          .track = track};
        g_array_append_val(binding->builtins, use);
    }
    return true;
}

static bool fill_from(Plan *plan, Binding *binding, const Setting *setting, Error *error) {
    if (setting->is_keyed) return follow_keys(plan, binding, setting, error);
    binding->path = setting_path(setting, binding->argument, binding->type);
    json_t *json = binding->json = setting_json(setting, binding->path, error);
    g_autoptr(GArray) references = g_array_new(false, false, sizeof(Reference));
    if (!json) return false;
    // A pass's own value keeps to the range of the parameter that it takes the place of.
    const Setting *general = picture_setting(plan->options, binding->argument->name);
    const char *last_name = strrchr(setting->name, '.');
    bool takes_its_place = general && general->has_range && !setting->has_range && last_name &&
                           g_str_equal(last_name + 1, general->name);
    bool ok = value_fill(takes_its_place ? general : setting, json, binding->type, binding->value, references,
                         error);
    for (guint i = 0; ok && i < references->len; i++)
        ok = resolve(plan, binding, &g_array_index(references, Reference, i), error);
    if (!ok && binding->path) error_prefix(error, "%s", binding->path);
    return ok;
}

// The position is in the picture's pixels, and --aa gives the kernel more of them.
static bool fill_mouse(Plan *plan, Binding *binding, const char *name, Error *error) {
    plan->takes_mouse = binding->is_mouse = true;
    const Setting *mouse = picture_setting(plan->options, name);
    if (mouse && !fill_from(plan, binding, mouse, error)) return false;
    KeyTrack *track = mouse && mouse->is_keyed ? plan->tracks->pdata[plan->tracks->len - 1] : NULL;
    for (size_t key = 0; track && key < track->keys.times->len; key++)
        for (size_t lane = 0; lane < 2; lane++)
            track->values[key * (size_t)track->lanes + lane] *= plan->options->aa;

    Scalar scalar = binding->type->scalar;
    for (uint8_t *lane = binding->value; lane < binding->value + 2 * scalars[scalar].bytes;
         lane += scalars[scalar].bytes)
        scalar_store(scalar, scalar_load(scalar, lane) * plan->options->aa, lane);
    return true;
}

static void start_value(Binding *binding) {
    binding->kind = BIND_VALUE;
    binding->value = g_malloc0(binding->type->bytes);
    binding->builtins = g_array_new(false, false, sizeof(BuiltinUse));
}

bool bind_value(Plan *plan, Binding *binding, const char *implied, Error *error) {
    const Setting *setting = binding->setting;
    bool is_number = binding->type->kind == TYPE_NUMBER;
    bool is_mouse = is_number && binding->type->lanes > 1 &&
                    (g_str_equal(implied, "mouse") || (setting && g_strcmp0(setting->text, "mouse") == 0));
    bool is_click = plan->options->is_shader && g_str_equal(implied, CLICK_NAME);
    bool is_builtin = is_mouse || is_click || (is_number && find_builtin(plan, implied, &(BuiltinUse){0}));
    if (!setting && !is_builtin) return true;
    start_value(binding);
    if (is_mouse || is_click) return fill_mouse(plan, binding, is_click ? CLICK_NAME : "mouse", error);
    return fill_from(plan, binding,
                     setting ? setting : &(Setting){.name = (char *)implied, .text = (char *)implied}, error);
}

static bool bind_sampler(Binding *binding, const char *text, Error *error) {
    SamplerSpec *sampler = &binding->sampler;
    g_auto(GStrv) words = g_strsplit_set(text, ", ", 0);
    const char *const defaults[] = {"", "nearest", "clamp", "edge", "pixel", NULL};
    for (char **word = words; *word; word++) {
        if (g_str_equal(*word, "linear"))
            sampler->linear = true;
        else if (g_str_equal(*word, "normalized"))
            sampler->normalized = true;
        else if (g_str_equal(*word, "border"))
            sampler->addressing = ADDRESS_BORDER;
        else if (g_str_equal(*word, "repeat"))
            sampler->addressing = ADDRESS_REPEAT;
        else if (g_str_equal(*word, "mirror"))
            sampler->addressing = ADDRESS_MIRROR;
        else if (!g_strv_contains(defaults, *word))
            return fail(
                error, STATUS_USAGE,
                "unknown word '%s'; a sampler takes nearest or linear, clamp, border, repeat or mirror, and "
                "pixel or normalized",
                *word);
    }
    binding->kind = BIND_SAMPLER;
    return sampler->normalized || sampler->addressing < ADDRESS_REPEAT ||
           fail(error, STATUS_USAGE,
                "OpenCL repeats and mirrors only coordinates from 0 to 1; add ',normalized'");
}

static bool bind_local(Plan *plan, Binding *binding, const char *text, Error *error) {
    binding->kind = BIND_LOCAL;
    if (is_formula(text) || is_identifier(text))
        return (binding->local_formula = bind_formula(plan, text, false, error)) != NULL;
    int count = 0;
    if (*text && !parse_int(text, 1, JOB_MAX_COUNT, &count, error)) return false;
    binding->local_count = (size_t)count;
    return true;
}

static bool bind_one(Plan *plan, Binding *binding, const char *implied, Error *error) {
    if (binding->argument->kind == ARGUMENT_VALUE) return bind_value(plan, binding, implied, error);
    const Setting *setting = binding->setting;
    if (setting && setting->is_keyed)
        return fail(error, STATUS_USAGE,
                    "only numbers and vectors can follow keys; give it a value with --set");
    if (binding->argument->kind != ARGUMENT_SAMPLER && binding->argument->kind != ARGUMENT_LOCAL) return true;
    g_autofree char *dumped = setting && setting->json ? json_dumps(setting->json, JSON_ENCODE_ANY) : NULL;
    const char *text = setting && setting->text ? setting->text : "";
    if (dumped) text = dumped;
    return binding->argument->kind == ARGUMENT_SAMPLER ? bind_sampler(binding, text, error)
                                                       : bind_local(plan, binding, text, error);
}

// A struct named X_camera that has no value gets the camera of the mesh X, if a kernel takes that.
static bool bind_camera(Plan *plan, const Step *step, Binding *binding, Error *error) {
    ScenePart part = PART_WHOLE;
    g_autofree char *stem = scene_part_of(binding->name, &part);
    if (binding->kind != BIND_MISSING || binding->argument->kind != ARGUMENT_VALUE || !stem ||
        part != PART_CAMERA)
        return true;
    Binding whole;
    if (!wire_stem(plan, step, stem, &whole, error)) return false;
    const Resource *mesh = NULL;
    FOR_EACH_RESOURCE (resource, plan)
        if (!mesh && resource->setting == whole.setting && resource_is_scene(resource)) mesh = resource;
    if (!mesh) return true;

    g_autoptr(GString) unknown = g_string_new(NULL);
    g_autoptr(GArray) slots = record_slots(binding->type, PART_CAMERA, unknown, error);
    if (!slots) return false;
    if (unknown->len)
        g_ptr_array_add(plan->warnings, g_strdup_printf("%s: '%s' has nothing for %s, which stays 0",
                                                        mesh->path, binding->name, unknown->str));
    start_value(binding);
    for (guint i = 0; i < slots->len; i++) {
        RecordSlot slot = g_array_index(slots, RecordSlot, i);
        BuiltinUse use = {slot.offset, slot.scalar, BUILTIN_CAMERA, mesh, .axis = slot.source};
        g_array_append_val(binding->builtins, use);
    }
    return true;
}

// Two integers and then the output are width and height, unless a name says that they are something else.
static bool starts_with_size(const Plan *plan, const Step *step) {
    const Resource *output = plan->shown ? plan->shown : plan_output(plan);
    if (step_runs_after(step)) output = plan->finished;
    if (step->kernel->argument_count < 3 || step->bindings[2].resource != output) return false;
    for (Builtin side = BUILTIN_WIDTH; side <= BUILTIN_HEIGHT; side++) {
        const Binding *binding = &step->bindings[side];
        BuiltinUse use = {0};
        if (binding->type->kind != TYPE_NUMBER || binding->type->lanes > 1 ||
            scalars[binding->type->scalar].is_real ||
            (find_builtin(plan, binding->argument->name, &use) && use.builtin != side))
            return false;
        if (binding->setting && g_strcmp0(binding->setting->text, builtin_names[side]) != 0) return false;
    }
    return true;
}

// For a setting that is no argument's own. The plan keeps the binding, until another takes the same setting.
static const Binding *bind_indirect(Plan *plan, const Argument *argument, const Type *type,
                                    const Setting *setting, Error *error) {
    Binding linked = {.argument = argument, .type = type, .setting = setting};
    if (!wire_follow_links(plan, NULL, &linked, error)) return NULL;
    Binding *binding = g_memdup2(&linked, sizeof linked);
    g_hash_table_insert(plan->fields, binding->setting->name, binding);
    if (bind_value(plan, binding, binding->setting->name, error)) return binding;
    error_prefix(error, "%s: %s", binding->setting->origin, binding->setting->name);
    return NULL;
}

// The field takes its value like an argument of its own, and then its place in the struct.
static bool bind_field(Plan *plan, Binding *whole, const Type *member, const Setting *setting, Error *error) {
    bool is_overridden = whole->setting && whole->setting->rank > setting->rank && !setting->is_of_pass;
    if (is_overridden) {
        if (!g_hash_table_contains(plan->fields, setting->name))
            g_hash_table_insert(plan->fields, setting->name, NULL);
        return true;
    }
    const Binding *field = bind_indirect(plan, whole->argument, member, setting, error);
    if (!field) return false;
    if (whole->kind == BIND_MISSING) start_value(whole);
    memcpy(whole->value + member->offset, field->value, member->bytes);
    for (guint i = whole->builtins->len; i-- > 0;)
        if (g_array_index(whole->builtins, BuiltinUse, i).offset - member->offset < member->bytes)
            g_array_remove_index(whole->builtins, i);
    for (guint i = 0; i < field->builtins->len; i++) {
        BuiltinUse use = g_array_index(field->builtins, BuiltinUse, i);
        use.offset += member->offset;
        g_array_append_val(whole->builtins, use);
    }
    return true;
}

static bool bind_fields_named(Plan *plan, Binding *whole, const char *prefix, Error *error) {
    FOR_EACH_FIELD (member, whole->type) {
        g_autofree char *name = g_strconcat(prefix, ".", member->field, NULL);
        const Setting *setting = picture_setting(plan->options, name);
        bool is_argument_of_pass = setting && setting->is_of_pass && !strchr(prefix, '.');
        if (setting && !is_argument_of_pass && !bind_field(plan, whole, member, setting, error)) return false;
    }
    return true;
}

// A pass's own fields come last, and so win.
static bool bind_fields(Plan *plan, const Step *step, Binding *whole, Error *error) {
    if (whole->argument->kind != ARGUMENT_VALUE || whole->type->kind != TYPE_STRUCT) return true;
    g_autofree char *own =
        step->pass ? g_strconcat(step->pass->label, ".", whole->argument->name, NULL) : NULL;
    return bind_fields_named(plan, whole, whole->name, error) &&
           (!own || g_str_equal(own, whole->name) || bind_fields_named(plan, whole, own, error));
}

static bool bind_key_time(Plan *plan, Error *error) {
    static const Argument argument = {.name = "time", .type_name = "float"};
    static const Type type = {.kind = TYPE_NUMBER, .bytes = 4, .scalar = SCALAR_F32, .lanes = 1, .nodes = 1};
    const Setting *setting = picture_setting(plan->options, "time");
    if (!setting || plan->tracks->len == 0) return true;
    plan->key_time = bind_indirect(plan, &argument, &type, setting, error);
    return plan->key_time != NULL;
}

// An X_width that is not set follows the step's X, if that is bound to other memory. For g_free(); or NULL.
static char *extent_of_bound(const Step *step, const Binding *extent) {
    if (extent->setting || extent->argument->kind != ARGUMENT_VALUE) return NULL;
    FOR_EACH_BINDING (memory, step) {
        if (!memory->resource || memory->name == memory->argument->name ||
            !g_str_has_prefix(extent->name, memory->argument->name))
            continue;
        const char *suffix = extent->name + strlen(memory->argument->name);
        const char *name = memory->resource->role == ROLE_FINISHED ? "out" : memory->resource->name;
        if (g_strv_contains(extent_suffixes, suffix)) return g_strconcat(name, suffix, NULL);
    }
    return NULL;
}

static void note_elements(const Plan *plan, Step *step, const GArray *builtins) {
    for (guint i = 0; builtins && i < builtins->len; i++) {
        const Product *count = g_array_index(builtins, BuiltinUse, i).count;
        for (int k = 0; count && k < count->length; k++) {
            const Factor *factor = &count->factors[k];
            if (factor->name && !factor->is_element)
                note_elements(plan, step,
                              ((Binding *)g_hash_table_lookup(plan->counts, factor->name))->builtins);
            if (!factor->is_element) continue;
            Resource *resource = plan_resource(plan, factor->name);
            resource->is_only_after &= step_runs_after(step);
            g_ptr_array_add(step->elements_of, resource);
        }
    }
}

bool bind_values(Plan *plan, Error *error) {
    FOR_EACH_STEP (step, plan) {
        bool is_positional = starts_with_size(plan, step);
        FOR_EACH_BINDING (binding, step) {
            ptrdiff_t index = binding - step->bindings;
            if (!argument_is_memory(binding->argument) && !wire_follow_links(plan, step, binding, error))
                return false;
            const char *name = binding->name;
            g_autofree char *extent = extent_of_bound(step, binding);
            const char *implied = extent ? extent : name;
            if (bind_one(plan, binding, is_positional && index < 2 ? builtin_names[index] : implied, error) &&
                bind_camera(plan, step, binding, error))
                continue;
            return fail_in(error, "%s: %s",
                           binding->setting ? binding->setting->origin : plan->options->source, name);
        }
        FOR_EACH_BINDING (binding, step)
            if (!bind_fields(plan, step, binding, error)) return false;
        FOR_EACH_BINDING (binding, step) note_elements(plan, step, binding->builtins);
    }
    return bind_key_time(plan, error);
}
