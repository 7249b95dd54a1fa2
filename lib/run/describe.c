#include "run/describe.h"

#include "plan/missing.h"
#include "plan/value.h"

#include <string.h>

static bool is_builtin(const Binding *binding) {
    return binding->builtins->len > 0 || binding->is_mouse || g_str_equal(binding->argument->name, "mouse");
}

static Supply supply_of(const Binding *binding) {
    const Supply of_role[] = {[ROLE_OUTPUT] = SUPPLY_OUTPUT,
                              [ROLE_BUFFER] = SUPPLY_BUFFER,
                              [ROLE_INPUT] = SUPPLY_INPUT,
                              [ROLE_FINISHED] = SUPPLY_OUTPUT};
    switch (binding->kind) {
    case BIND_VALUE:
        if (binding->setting && binding->setting->is_keyed) return SUPPLY_KEYED;
        return is_builtin(binding) ? SUPPLY_BUILTIN : SUPPLY_PARAMETER;
    case BIND_MEMORY: return of_role[binding->resource->role];
    case BIND_PREVIOUS: return SUPPLY_PREVIOUS;
    case BIND_SAMPLER: return SUPPLY_SAMPLER;
    case BIND_LOCAL: return SUPPLY_LOCAL;
    default: return SUPPLY_MISSING;
    }
}

static bool is_plain_number(const Binding *binding) {
    return binding->type->kind == TYPE_NUMBER && supply_of(binding) == SUPPLY_PARAMETER;
}

static DescribedValue value_of(const Binding *binding) {
    const Setting *setting = binding->setting;
    if (is_plain_number(binding)) {
        DescribedValue value = {.form = VALUE_NUMBERS};
        memcpy(value.bytes, binding->value, binding->type->bytes);
        return value;
    }
    if (setting->text) return (DescribedValue){.form = VALUE_TEXT, .text = g_strdup(setting->text)};
    return (DescribedValue){.form = VALUE_PRESET, .text = json_dumps(setting->json, JSON_ENCODE_ANY)};
}

static DescribedValue default_of(const Binding *binding) {
    const char *text = binding->setting->default_text;
    if (!text) return (DescribedValue){.form = VALUE_ABSENT};
    g_autoptr(json_t) json = json_string_nocheck(text);
    DescribedValue value = {.form = VALUE_NUMBERS};
    Error ignored;
    if (is_plain_number(binding) &&
        value_fill(binding->setting, json, binding->type, value.bytes, NULL, &ignored))
        return value;
    return (DescribedValue){.form = VALUE_TEXT, .text = g_strdup(text)};
}

static void describe_binding(DescribedArgument *argument, const Binding *binding) {
    argument->supply = supply_of(binding);
    if (binding->resource) {
        argument->memory = g_strdup(binding->resource->name);
        argument->reads = binding->access.reads;
        argument->writes = binding->access.writes;
    }
    const Setting *setting = binding->setting;
    if (!setting) return;
    argument->is_own = setting->is_of_pass;
    argument->value = value_of(binding);
    argument->default_value = default_of(binding);
    argument->has_range = setting->has_range;
    argument->low = setting->low;
    argument->high = setting->high;
    argument->help = g_strdup(setting->help);
    argument->steering = setting->steering;
    argument->steering_partner = g_strdup(setting->steering_partner);
}

// Returns its index.
static int add_type(Description *description, const Type *type) {
    int index = (int)description->types->len;
    g_array_append_vals(description->types, type, (guint)type->nodes);
    return index;
}

// The entry, if the kernel is a pass too.
static const Step *step_of(const Plan *plan, const Signature *kernel) {
    for (int i = plan ? plan->step_count : 0; i-- > 0;)
        if (plan->steps[i].kernel == kernel) return &plan->steps[i];
    return NULL;
}

static void add_arguments(Description *description, const PictureOptions *options,
                          const Signatures *signatures, const Signature *signature, const Step *step) {
    for (int i = 0; i < signature->argument_count; i++) {
        const Argument *declared = signature_argument(signatures, signature, i);
        DescribedArgument argument = {.name = g_strdup(declared->name),
                                      .declaration = argument_declaration(declared),
                                      .type = add_type(description, argument_type(signatures, declared))};
        if (step) describe_binding(&argument, &step->bindings[i]);
        if (argument.supply == SUPPLY_MISSING && step)
            argument.hint = binding_hint(options, step, &step->bindings[i]);
        g_array_append_val(description->arguments, argument);
    }
}

static void add_kernel(Description *description, const PictureOptions *options, const Signatures *signatures,
                       const Signature *signature, const Step *step) {
    DescribedKernel kernel = {.first_argument = (int)description->arguments->len,
                              .argument_count = signature->argument_count};
    g_strlcpy(kernel.name, signature->name, sizeof kernel.name);
    if (step) {
        kernel.role = step->pass ? KERNEL_PASS : KERNEL_ENTRY;
        kernel.dimensions = step->traits.dimensions;
    }
    g_array_append_val(description->kernels, kernel);
    add_arguments(description, options, signatures, signature, step);
}

static void add_step(Description *description, const Plan *plan, const Step *step) {
    DescribedStep described = {.first_argument = (int)description->arguments->len,
                               .argument_count = step->kernel->argument_count};
    g_strlcpy(described.name, step->pass ? step->pass->label : step->kernel->name, sizeof described.name);
    g_strlcpy(described.kernel, step->kernel->name, sizeof described.kernel);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < step->elements_of->len; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "", ((Resource *)step->elements_of->pdata[i])->name);
    described.elements_of = g_strdup(names->str);
    g_array_append_val(description->steps, described);
    add_arguments(description, plan->options, plan->signatures, step->kernel, step);
}

static void add_parameter(Description *description, const Plan *plan, const Binding *binding) {
    const Setting *setting = binding->setting;
    const char *declared = setting->default_text ? setting->default_text : setting->text;
    bool is_true_or_false = g_strcmp0(declared, "true") == 0 || g_strcmp0(declared, "false") == 0;
    DescribedArgument parameter = {.name = g_strdup(setting->name),
                                   .declaration = g_strdup(type_name(binding->type)),
                                   .type = add_type(description, binding->type),
                                   .is_color = declared && *declared == '#',
                                   .is_switch = is_true_or_false || json_is_boolean(setting->json),
                                   .is_field = g_hash_table_contains(plan->fields, setting->name) &&
                                               strchr(setting->name, '.'),
                                   .is_count = g_hash_table_contains(plan->counts, setting->name)};
    describe_binding(&parameter, binding);
    g_array_append_val(description->parameters, parameter);
}

// What a pass binds, such as a blur's direction, is no parameter to tune unless something else speaks of it.
static bool is_part_of_pass(const Plan *plan, const Setting *setting) {
    FOR_EACH_STEP (step, plan)
        if (setting->is_of_pass && !setting->default_text && step->pass &&
            g_str_equal(setting->origin, step->pass->origin))
            return true;
    return false;
}

static bool is_given_number(const Binding *whole, const Type *member) {
    for (guint i = 0; i < whole->builtins->len; i++)
        if (g_array_index(whole->builtins, BuiltinUse, i).offset - member->offset < member->bytes)
            return false;
    return member->kind == TYPE_NUMBER;
}

// A value for a whole struct, as in a preset, outranks that of a field. The field is still there to be tuned.
static void add_outranked_field(Description *description, const Plan *plan, const Setting *setting) {
    static const GArray no_builtins;
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (whole, step) {
            if (whole->kind != BIND_VALUE || whole->type->kind != TYPE_STRUCT) continue;
            FOR_EACH_FIELD (member, whole->type) {
                g_autofree char *name = g_strconcat(whole->name, ".", member->field, NULL);
                if (!g_str_equal(name, setting->name) || !is_given_number(whole, member)) continue;
                add_parameter(description, plan,
                              &(Binding){.kind = BIND_VALUE,
                                         .argument = whole->argument,
                                         .type = member,
                                         .setting = setting,
                                         .value = whole->value + member->offset,
                                         .builtins = (GArray *)&no_builtins});
                return;
            }
        }
}

static void add_parameters(Description *description, const Plan *plan) {
    g_autoptr(GHashTable) bindings = g_hash_table_new(NULL, NULL); // by their setting
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (is_plain_number(binding)) g_hash_table_insert(bindings, (void *)binding->setting, binding);
    for (guint i = 0; i < plan->options->settings->len; i++) {
        const Setting *setting = plan->options->settings->pdata[i];
        const Binding *binding = plan_indirect_parameter(plan, setting->name);
        if (!binding || !is_plain_number(binding)) binding = g_hash_table_lookup(bindings, setting);
        if (binding && !is_part_of_pass(plan, setting)) add_parameter(description, plan, binding);
        if (g_hash_table_contains(plan->fields, setting->name) &&
            !g_hash_table_lookup(plan->fields, setting->name))
            add_outranked_field(description, plan, setting);
    }
}

static DescribedCount count_of(const Product *product) {
    bool is_number = product->length == 1 && !product->factors[0].name;
    if (is_number) return (DescribedCount){.number = (int)product->factors[0].number};
    return (DescribedCount){.formula = product_text(product)};
}

static void add_buffer(Description *description, const BufferSpec *spec) {
    DescribedBuffer buffer = {.name = g_strdup(spec->name),
                              .axes = spec->axes,
                              .scratch = spec->scratch,
                              .fill = g_strdup(spec->fill)};
    for (int axis = 0; axis < spec->axes; axis++) buffer.size[axis] = count_of(&spec->size[axis]);
    if (spec->axes == 0) {
        buffer.size[buffer.axes++].formula = g_strdup("width");
        buffer.size[buffer.axes++].formula = g_strdup("height");
    }
    g_array_append_val(description->buffers, buffer);
}

static void add_pass(Description *description, const PassSpec *spec) {
    DescribedPass pass = {.name = g_strdup(spec->name),
                          .over = g_strdup(spec->over.text),
                          .label = spec->has_own_label ? g_strdup(spec->label) : NULL,
                          .local = spec->local,
                          .after = spec->after,
                          .repeat = count_of(&spec->repeat),
                          .once = spec->once,
                          .each_sample = spec->each_sample};
    g_array_append_val(description->passes, pass);
}

static void add_plan(Description *description, const Plan *plan) {
    description->entry = g_strdup(plan_entry(plan)->kernel->name);
    description->reads_mouse = plan->reads_mouse;
    description->is_stateful = plan->frames_carry_state;
    description->is_animated = plan->is_animated;
    add_parameters(description, plan);
    FOR_EACH_STEP (step, plan)
        if (!step_runs_after(step)) add_step(description, plan, step);
    FOR_EACH_STEP (step, plan)
        if (step_runs_after(step)) add_step(description, plan, step);
}

Description *describe(const PictureOptions *options, const Signatures *signatures, const Plan *plan) {
    Description *description = description_new();
    description->source = g_strdup(options->source);
    description->over = g_strdup(options->over.text);
    description->start_time = options->start_time;
    description->fps = options->fps;
    description->first_frame = options->first_frame;
    description->end_frame = options->timeline_end;
    description->samples = MAX(options->samples, 1);
    for (guint i = 0; i < signatures->kernels->len; i++) {
        const Signature *kernel = &g_array_index(signatures->kernels, Signature, i);
        add_kernel(description, options, signatures, kernel, step_of(plan, kernel));
    }
    for (guint i = 0; i < options->buffers->len; i++) add_buffer(description, options->buffers->pdata[i]);
    for (guint i = 0; i < options->passes->len; i++) add_pass(description, options->passes->pdata[i]);
    if (plan) add_plan(description, plan);
    return description;
}
