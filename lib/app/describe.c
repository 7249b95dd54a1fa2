#include "app/describe.h"

#include "base/json.h"

#include <stdio.h>

#define MAX_VALUE_BYTES 48

// As it would be typed after --set NAME=.
static void append_value(GString *line, const char *label, const json_t *value) {
    if (!value) return;
    size_t start = g_string_append(line, label)->len;
    if (json_is_string(value)) {
        g_string_append(line, json_string_value(value));
        return;
    }
    if (json_is_real(value)) {
        g_string_append_printf(line, "%.15g", json_real_value(value));
    } else if (json_is_number(json_array_get(value, 0))) {
        for (size_t i = 0; i < json_array_size(value) && line->len - start <= MAX_VALUE_BYTES; i++)
            append_value(line, i ? "," : "", json_array_get(value, i));
    } else {
        g_autofree char *dumped =
            json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
        g_string_append(line, dumped);
    }
    if (line->len - start > MAX_VALUE_BYTES)
        g_string_append(g_string_truncate(line, start + MAX_VALUE_BYTES), "...");
}

static void print_members(const Type *type, int indent) {
    const Type *owner = type_with_members(type);
    if (!owner) return;
    FOR_EACH_FIELD (member, owner) {
        if (owner->kind != TYPE_STRUCT) {
            printf("%*s%s = %" G_GINT64_FORMAT "\n", indent, "", member->field, member->value);
            continue;
        }
        g_autofree char *text = field_type_text(member);
        printf("%*s%-*s .%-15s at byte %zu\n", indent, "", MAX(26 - indent, 0), text, member->field,
               member->offset);
        print_members(member, indent + 2);
    }
}

static void print_argument(const Description *description, const DescribedArgument *argument) {
    const Type *type = description_type(description, argument);
    g_autoptr(json_t) value = described_value_to_json(&argument->value, type);
    g_autoptr(json_t) default_value = described_value_to_json(&argument->default_value, type);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "  %-24s %-16s %s", argument->declaration, argument->name,
                    supply_names[argument->supply]);
    if (argument->memory && !g_str_equal(argument->memory, argument->name) &&
        argument->supply != SUPPLY_PREVIOUS)
        g_string_append_printf(line, " %s", argument->memory);
    append_value(line, " = ", value);
    if (!json_equal(value, default_value)) append_value(line, ", default ", default_value);
    if (argument->has_range) g_string_append_printf(line, ", range %g:%g", argument->low, argument->high);
    if (argument->steering)
        g_string_append_printf(line, ", %s %s", argument->steering == STEERING_PAN ? "pans with" : "orbits",
                               argument->steering_partner ? argument->steering_partner : "the origin");
    if (argument->help) g_string_append_printf(line, "  %s", argument->help);
    if (argument->hint) g_string_append_printf(line, ": add %s", argument->hint);
    puts(g_strchomp(line->str));
    print_members(type, 4);
}

static void print_kernel(const Description *description, const DescribedKernel *kernel) {
    printf("kernel %s (%s", kernel->name, kernel_role_names[kernel->role]);
    if (kernel->role != KERNEL_UNUSED) printf(", %dD", kernel->dimensions);
    puts(")");
    for (int i = 0; i < kernel->argument_count; i++)
        print_argument(description, description_argument(description, kernel, i));
}

static bool is_field(const DescribedArgument *parameter) {
    return parameter->is_field;
}

static bool is_count(const DescribedArgument *parameter) {
    return parameter->is_count;
}

// For the parameters that are no kernel's argument.
static void print_parameters(const Description *description, const char *heading,
                             bool (*belongs)(const DescribedArgument *)) {
    bool has_heading = false;
    for (guint i = 0; i < description->parameters->len; i++) {
        const DescribedArgument *parameter = &g_array_index(description->parameters, DescribedArgument, i);
        if (!belongs(parameter)) continue;
        if (!has_heading) puts(heading);
        has_heading = true;
        print_argument(description, parameter);
    }
}

static void print_count(const char *label, DescribedCount count) {
    if (count.formula)
        printf("%s%s", label, count.formula);
    else
        printf("%s%d", label, count.number);
}

static void print_buffer(const DescribedBuffer *buffer) {
    printf("buffer %s", buffer->name);
    print_count(buffer->axes > 1 ? " size=" : " count=", buffer->size[0]);
    for (int axis = 1; axis < buffer->axes; axis++) print_count(",", buffer->size[axis]);
    if (buffer->fill) printf(" fill=%s", buffer->fill);
    puts(buffer->scratch ? " scratch" : "");
}

static void print_pass(const DescribedPass *pass) {
    printf("pass %s", pass->name);
    print_count(" repeat=", pass->repeat);
    if (pass->once) printf(" once");
    if (pass->each_sample) printf(" each-sample");
    if (pass->after) printf(" after");
    if (pass->over) printf(" over=%s", pass->over);
    for (int axis = 0; axis < 3 && pass->local.axes[axis]; axis++)
        printf("%s%zu", axis ? "x" : " local=", pass->local.axes[axis]);
    if (pass->label) printf(" as=%s", pass->label);
    putchar('\n');
}

static void append_names(GString *line, const json_t *names) {
    for (size_t i = 0; i < json_array_size(names); i++)
        g_string_append_printf(line, "%s%s", i ? ", " : "", json_string_value(json_array_get(names, i)));
    if (json_array_size(names) == 0) g_string_append(line, "nothing");
}

static void print_step(const Description *description, const DescribedStep *step) {
    g_autoptr(json_t) reads = step_memory_to_json(description, step, false);
    g_autoptr(json_t) writes = step_memory_to_json(description, step, true);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "  %-24s ", step->name);
    append_names(line, reads);
    append_names(g_string_append(line, " -> "), writes);
    for (int i = 0; i < step->argument_count; i++) {
        const DescribedArgument *argument = step_argument(description, step, i);
        if (argument->supply == SUPPLY_MISSING)
            g_string_append_printf(line, "; %s is missing", argument->name);
        if (!argument->is_own || argument->memory) continue;
        g_autoptr(json_t) value =
            described_value_to_json(&argument->value, description_type(description, argument));
        g_autofree char *label = g_strdup_printf("; %s=", argument->name);
        append_value(line, label, value);
    }
    puts(line->str);
}

void description_print(const Description *description) {
    for (guint i = 0; i < description->kernels->len; i++)
        print_kernel(description, &g_array_index(description->kernels, DescribedKernel, i));
    print_parameters(description, "fields", is_field);
    print_parameters(description, "counts", is_count);
    for (guint i = 0; i < description->buffers->len; i++)
        print_buffer(&g_array_index(description->buffers, DescribedBuffer, i));
    for (guint i = 0; i < description->passes->len; i++)
        print_pass(&g_array_index(description->passes, DescribedPass, i));
    if (description->over) printf("over %s\n", description->over);
    if (description->steps->len > 1) puts("flow");
    for (guint i = 0; description->steps->len > 1 && i < description->steps->len; i++)
        print_step(description, &g_array_index(description->steps, DescribedStep, i));
    fflush(stdout);
}
