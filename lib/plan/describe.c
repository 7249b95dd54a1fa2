
#include "base/file.h"
#include "base/json.h"
#include "plan/missing.h"
#include "plan/value.h"

static const char *binding_name(const Binding *binding) {
    const char *const roles[] = {[ROLE_OUTPUT] = "output", [ROLE_BUFFER] = "buffer", [ROLE_INPUT] = "input"};
    switch (binding->kind) {
    case BIND_MISSING: return "missing";
    case BIND_MEMORY: return roles[binding->resource->role];
    case BIND_PREVIOUS: return "previous";
    case BIND_SAMPLER: return "sampler";
    case BIND_LOCAL: return "local";
    default: break;
    }
    const Setting *setting = binding->setting;
    bool is_mouse =
        g_str_equal(binding->argument->name, "mouse") || (setting && g_strcmp0(setting->text, "mouse") == 0);
    return binding->builtins->len > 0 || is_mouse ? "built-in" : "parameter";
}

static bool is_plain_number(const Binding *binding) {
    return binding->type->kind == TYPE_NUMBER && g_str_equal(binding_name(binding), "parameter");
}

static json_t *default_of(const Binding *binding) {
    const char *text = binding->setting->default_text;
    g_autoptr(json_t) json = json_string_nocheck(text);
    g_autofree uint8_t *bytes = g_malloc0(binding->type->bytes);
    Error ignored;
    bool is_number =
        is_plain_number(binding) && value_fill(binding->setting, json, binding->type, bytes, NULL, &ignored);
    return is_number ? value_to_json(binding->type, bytes) : json_text(text);
}

static void describe_binding(json_t *argument, const Binding *binding) {
    json_object_set_new(argument, "binding", json_string(binding_name(binding)));
    if (binding->kind == BIND_MISSING) {
        g_autofree char *hint = binding_hint(binding);
        json_object_set_new(argument, "hint", json_text(hint));
    }
    const Setting *setting = binding->setting;
    if (!setting) return;
    if (is_plain_number(binding))
        json_object_set_new(argument, "value", value_to_json(binding->type, binding->value));
    else
        json_object_set_new(argument, "value",
                            setting->text ? json_text(setting->text) : json_incref(setting->json));
    if (setting->default_text) json_object_set_new(argument, "default", default_of(binding));
    if (setting->has_range)
        json_object_set_new(argument, "range", json_pack("[ff]", setting->low, setting->high));
    if (setting->help) json_object_set_new(argument, "help", json_text(setting->help));
}

static char *type_text(const Type *type) {
    g_autoptr(GString) lengths = g_string_new(NULL);
    for (; type->kind == TYPE_ARRAY; type++)
        g_string_append_printf(lengths, "[%zu]", type->bytes / type[1].bytes);
    return g_strconcat(type->kind == TYPE_UNKNOWN ? "unknown" : type_name(type), lengths->str, NULL);
}

// The fields of a struct or the names of an enum, also inside an array.
static void describe_members(json_t *entry, const Type *type) {
    while (type->kind == TYPE_ARRAY) type++;
    if (type->nodes == 1) return;
    bool is_struct = type->kind == TYPE_STRUCT;
    json_t *members = is_struct ? json_array() : json_object();
    json_object_set_new(entry, is_struct ? "fields" : "names", members);
    if (is_struct) json_object_set_new(entry, "bytes", json_integer((json_int_t)type->bytes));
    FOR_EACH_FIELD (member, type) {
        if (!is_struct) {
            json_object_set_new(members, member->field, json_integer(member->value));
            continue;
        }
        g_autofree char *text = type_text(member);
        json_t *field = json_pack("{ss ss sI}", "name", member->field, "type", text, "offset",
                                  (json_int_t)member->offset);
        describe_members(field, member);
        json_array_append_new(members, field);
    }
}

static const Step *step_of(const Plan *plan, const Signature *kernel) {
    for (int i = plan ? plan->step_count : 0; i-- > 0;)
        if (plan->steps[i].kernel == kernel) return &plan->steps[i];
    return NULL;
}

static json_t *describe_kernel(const Signatures *signatures, const Signature *kernel, const Step *step) {
    json_t *arguments = json_array();
    for (int i = 0; i < kernel->argument_count; i++) {
        const Argument *argument = signature_argument(signatures, kernel, i);
        g_autofree char *declaration = argument_declaration(argument);
        json_t *entry =
            json_pack("{so so}", "name", json_text(argument->name), "type", json_text(declaration));
        if (step) describe_binding(entry, &step->bindings[i]);
        describe_members(entry, argument_type(signatures, argument));
        json_array_append_new(arguments, entry);
    }
    const char *role = step && step->pass ? "pass" : "entry";
    return json_pack("{so ss so* so}", "name", json_text(kernel->name), "role", step ? role : "unused",
                     "dimensions", step ? json_integer(step->traits.dimensions) : NULL, "arguments",
                     arguments);
}

static json_t *describe_parameter(const Plan *plan, const Binding *binding) {
    const Setting *setting = binding->setting;
    const char *text = setting->default_text ? setting->default_text : setting->text;
    json_t *parameter = json_pack(
        "{so ss si sb sb sb}", "name", json_text(setting->name), "type", type_name(binding->type), "lanes",
        binding->type->lanes, "integer", !scalars[binding->type->scalar].is_real, "color",
        text && *text == '#', "switch",
        g_strcmp0(text, "true") == 0 || g_strcmp0(text, "false") == 0 || json_is_boolean(setting->json));
    describe_binding(parameter, binding);
    json_object_del(parameter, "binding");
    if (g_hash_table_contains(plan->fields, setting->name))
        json_object_set_new(parameter, "field", json_true());
    json_object_set_new(parameter, "counts",
                        json_boolean(g_hash_table_contains(plan->counts, setting->name)));
    describe_members(parameter, binding->type);
    return parameter;
}

// The numbers that can be tuned, in the order in which they were declared.
static json_t *describe_parameters(const Plan *plan) {
    g_autoptr(GHashTable) bindings = g_hash_table_new(NULL, NULL);
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (is_plain_number(binding)) g_hash_table_insert(bindings, (void *)binding->setting, binding);
    json_t *parameters = json_array();
    for (guint i = 0; i < plan->options->settings->len; i++) {
        const Setting *setting = plan->options->settings->pdata[i];
        const Binding *binding = plan_indirect_parameter(plan, setting->name);
        if (!binding || !is_plain_number(binding)) binding = g_hash_table_lookup(bindings, setting);
        if (binding) json_array_append_new(parameters, describe_parameter(plan, binding));
    }
    return parameters;
}

static bool is_animated(const Plan *plan) {
    bool animated = plan->frames_carry_state;
    FOR_EACH_STEP (step, plan)
        animated |= step_uses_builtin(step, BUILTIN_TIME) || step_uses_builtin(step, BUILTIN_FRAME);
    return animated;
}

// A number if it is one, else its text.
static json_t *describe_product(const Product *product) {
    if (product->length == 1 && !product->factors[0].name) return json_integer(product->factors[0].number);
    g_autofree char *text = product_text(product);
    return json_string(text);
}

static json_t *describe_buffers(const PictureOptions *options) {
    json_t *buffers = json_array();
    for (guint i = 0; i < options->buffers->len; i++) {
        const BufferSpec *buffer = options->buffers->pdata[i];
        json_t *size = buffer->axes ? json_array() : json_pack("[ss]", "width", "height");
        for (int axis = 0; axis < buffer->axes; axis++)
            json_array_append_new(size, describe_product(&buffer->size[axis]));
        json_array_append_new(
            buffers, json_pack("{ss so sb}", "name", buffer->name, "size", size, "scratch", buffer->scratch));
    }
    return buffers;
}

json_t *describe(const PictureOptions *options, const Signatures *signatures, const Plan *plan) {
    json_t *kernels = json_array();
    for (guint i = 0; i < signatures->kernels->len; i++) {
        const Signature *kernel = &g_array_index(signatures->kernels, Signature, i);
        json_array_append_new(kernels, describe_kernel(signatures, kernel, step_of(plan, kernel)));
    }
    json_t *passes = json_array();
    for (guint i = 0; i < options->passes->len; i++) {
        const PassSpec *pass = options->passes->pdata[i];
        json_array_append_new(passes, json_pack("{ss so sb sb so*}", "name", pass->name, "repeat",
                                                describe_product(&pass->repeat), "once", pass->once,
                                                "each_sample", pass->each_sample, "over",
                                                pass->over ? json_text(pass->over) : NULL));
    }
    return json_pack("{so so? so so so so sf sf s[ii] si sb sb sb}", "source", json_text(options->source),
                     "entry", plan ? json_text(plan_entry(plan)->kernel->name) : NULL, "kernels", kernels,
                     "buffers", describe_buffers(options), "passes", passes, "parameters",
                     plan ? describe_parameters(plan) : json_array(), "time", options->start_time, "fps",
                     options->fps, "frames", options->first_frame, options->timeline_end, "samples",
                     MAX(options->samples, 1), "animated", plan && is_animated(plan), "stateful",
                     plan && plan->frames_carry_state, "mouse", plan && plan->uses_mouse);
}
