#include "app/describe.h"

#include "plan/value.h"

const char *const supply_names[] = {
    [SUPPLY_UNUSED] = "",          [SUPPLY_MISSING] = "missing",
    [SUPPLY_OUTPUT] = "output",    [SUPPLY_BUFFER] = "buffer",
    [SUPPLY_INPUT] = "input",      [SUPPLY_PREVIOUS] = "previous",
    [SUPPLY_SAMPLER] = "sampler",  [SUPPLY_LOCAL] = "local",
    [SUPPLY_BUILTIN] = "built-in", [SUPPLY_PARAMETER] = "parameter",
    [SUPPLY_KEYED] = "keyed",
};

const char *const kernel_role_names[] = {
    [KERNEL_UNUSED] = "unused", [KERNEL_PASS] = "pass", [KERNEL_ENTRY] = "entry"};

json_t *described_value_to_json(const DescribedValue *value, const Type *type) {
    switch (value->form) {
    case VALUE_NUMBERS: return value_to_json(type, value->bytes);
    case VALUE_TEXT: return json_text(value->text);
    case VALUE_PRESET: return json_loads(value->text, JSON_DECODE_ANY, NULL);
    default: return NULL;
    }
}

char *field_type_text(const Type *type) {
    g_autoptr(GString) lengths = g_string_new(NULL);
    for (; type->kind == TYPE_ARRAY; type++)
        g_string_append_printf(lengths, "[%zu]", type->bytes / type[1].bytes);
    return g_strconcat(type->kind == TYPE_UNKNOWN ? "unknown" : type_name(type), lengths->str, NULL);
}

const Type *type_with_members(const Type *type) {
    while (type->kind == TYPE_ARRAY) type++;
    return type->nodes > 1 ? type : NULL;
}

static json_t *names_to_json(const Type *enumeration) {
    json_t *names = json_object();
    FOR_EACH_FIELD (member, enumeration)
        json_object_set_new(names, member->field, json_integer(member->value));
    return names;
}

static void add_members(json_t *entry, const Type *type) {
    const Type *owner = type_with_members(type);
    if (!owner) return;
    if (owner->kind != TYPE_STRUCT) {
        json_object_set_new(entry, "names", names_to_json(owner));
        return;
    }
    json_t *fields = json_array();
    FOR_EACH_FIELD (member, owner) {
        g_autofree char *text = field_type_text(member);
        json_t *field = json_pack("{ss ss sI}", "name", member->field, "type", text, "offset",
                                  (json_int_t)member->offset);
        add_members(field, member);
        json_array_append_new(fields, field);
    }
    json_object_set_new(entry, "fields", fields);
    json_object_set_new(entry, "bytes", json_integer((json_int_t)owner->bytes));
}

static void add_values(json_t *entry, const DescribedArgument *argument, const Type *type) {
    json_t *range = argument->has_range ? json_pack("[ff]", argument->low, argument->high) : NULL;
    json_object_update_new(entry,
                           json_pack("{so* so* so* so* so*}", "hint", json_optional_text(argument->hint),
                                     "value", described_value_to_json(&argument->value, type), "default",
                                     described_value_to_json(&argument->default_value, type), "range", range,
                                     "help", json_optional_text(argument->help)));
}

static json_t *argument_to_json(const Description *description, const DescribedArgument *argument) {
    const Type *type = description_type(description, argument);
    const char *binding = argument->supply == SUPPLY_UNUSED ? NULL : supply_names[argument->supply];
    json_t *entry = json_pack("{so so ss* so*}", "name", json_text(argument->name), "type",
                              json_text(argument->declaration), "binding", binding, "memory",
                              json_optional_text(argument->memory));
    add_values(entry, argument, type);
    add_members(entry, type);
    return entry;
}

static json_t *kernels_to_json(const Description *description) {
    json_t *kernels = json_array();
    for (guint i = 0; i < description->kernels->len; i++) {
        const DescribedKernel *kernel = &g_array_index(description->kernels, DescribedKernel, i);
        json_t *arguments = json_array();
        for (int k = 0; k < kernel->argument_count; k++)
            json_array_append_new(
                arguments, argument_to_json(description, description_argument(description, kernel, k)));
        json_t *dimensions = kernel->role == KERNEL_UNUSED ? NULL : json_integer(kernel->dimensions);
        json_array_append_new(kernels, json_pack("{so ss so* so}", "name", json_text(kernel->name), "role",
                                                 kernel_role_names[kernel->role], "dimensions", dimensions,
                                                 "arguments", arguments));
    }
    return kernels;
}

json_t *description_parameters_to_json(const Description *description) {
    json_t *parameters = json_array();
    for (guint i = 0; i < description->parameters->len; i++) {
        const DescribedArgument *parameter = &g_array_index(description->parameters, DescribedArgument, i);
        const Type *type = description_type(description, parameter);
        json_t *entry =
            json_pack("{so ss si sb sb sb}", "name", json_text(parameter->name), "type",
                      parameter->declaration, "lanes", type->lanes, "integer", !scalars[type->scalar].is_real,
                      "color", parameter->is_color, "switch", parameter->is_switch);
        add_values(entry, parameter, type);
        if (parameter->is_field) json_object_set_new(entry, "field", json_true());
        json_object_set_new(entry, "counts", json_boolean(parameter->is_count));
        if (parameter->steering)
            json_object_set_new(entry, parameter->steering == STEERING_PAN ? "pan" : "orbit",
                                parameter->steering_partner ? json_text(parameter->steering_partner)
                                                            : json_null());
        add_members(entry, type);
        json_array_append_new(parameters, entry);
    }
    return parameters;
}

static json_t *count_to_json(DescribedCount count) {
    return count.formula ? json_string(count.formula) : json_integer(count.number);
}

static json_t *buffers_to_json(const Description *description) {
    json_t *buffers = json_array();
    for (guint i = 0; i < description->buffers->len; i++) {
        const DescribedBuffer *buffer = &g_array_index(description->buffers, DescribedBuffer, i);
        json_t *size = json_array();
        for (int axis = 0; axis < buffer->axes; axis++)
            json_array_append_new(size, count_to_json(buffer->size[axis]));
        json_array_append_new(buffers,
                              json_pack("{ss so sb so*}", "name", buffer->name, "size", size, "scratch",
                                        buffer->scratch, "fill", json_optional_text(buffer->fill)));
    }
    return buffers;
}

static json_t *passes_to_json(const Description *description) {
    json_t *passes = json_array();
    for (guint i = 0; i < description->passes->len; i++) {
        const DescribedPass *pass = &g_array_index(description->passes, DescribedPass, i);
        json_t *local = pass->local.axes[0] ? json_array() : NULL;
        for (int axis = 0; axis < 3 && pass->local.axes[axis]; axis++)
            json_array_append_new(local, json_integer((json_int_t)pass->local.axes[axis]));
        json_array_append_new(passes,
                              json_pack("{ss so sb sb so* so* so* so*}", "name", pass->name, "repeat",
                                        count_to_json(pass->repeat), "once", pass->once, "each_sample",
                                        pass->each_sample, "over", json_optional_text(pass->over), "after",
                                        pass->after ? json_true() : NULL, "label",
                                        json_optional_text(pass->label), "local", local));
    }
    return passes;
}

json_t *step_memory_to_json(const Description *description, const DescribedStep *step, bool is_written) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    json_t *names = json_array();
    for (int i = 0; i < step->argument_count; i++) {
        const DescribedArgument *argument = step_argument(description, step, i);
        if ((is_written ? argument->writes : argument->reads) && g_hash_table_add(seen, argument->memory))
            json_array_append_new(names, json_text(argument->memory));
    }
    g_auto(GStrv) others = g_strsplit(is_written ? "" : step->elements_of, " ", 0);
    for (char **name = others; *name; name++)
        if (g_hash_table_add(seen, *name)) json_array_append_new(names, json_text(*name));
    return names;
}

static json_t *flow_to_json(const Description *description) {
    json_t *flow = json_array();
    for (guint i = 0; i < description->steps->len; i++) {
        const DescribedStep *step = &g_array_index(description->steps, DescribedStep, i);
        json_t *arguments = json_array();
        for (int k = 0; k < step->argument_count; k++)
            json_array_append_new(arguments,
                                  argument_to_json(description, step_argument(description, step, k)));
        json_array_append_new(
            flow, json_pack("{so so so so so}", "name", json_text(step->name), "kernel",
                            json_text(step->kernel), "reads", step_memory_to_json(description, step, false),
                            "writes", step_memory_to_json(description, step, true), "arguments", arguments));
    }
    return flow;
}

json_t *description_to_json(const Description *description) {
    json_t *json = json_object();
    json_object_set_new(json, "source", json_text(description->source));
    json_object_set_new(json, "entry", description->entry ? json_text(description->entry) : json_null());
    json_object_set_new(json, "kernels", kernels_to_json(description));
    json_object_set_new(json, "buffers", buffers_to_json(description));
    json_object_set_new(json, "passes", passes_to_json(description));
    json_object_set_new(json, "flow", flow_to_json(description));
    if (description->over) json_object_set_new(json, "over", json_text(description->over));
    json_object_set_new(json, "parameters", description_parameters_to_json(description));
    json_object_set_new(json, "time", json_real(description->start_time));
    json_object_set_new(json, "fps", json_real(description->fps));
    json_object_set_new(json, "frames", json_pack("[ii]", description->first_frame, description->end_frame));
    json_object_set_new(json, "samples", json_integer(description->samples));
    json_object_set_new(json, "animated", json_boolean(description->is_animated));
    json_object_set_new(json, "stateful", json_boolean(description->is_stateful));
    json_object_set_new(json, "mouse", json_boolean(description->reads_mouse));
    return json;
}
