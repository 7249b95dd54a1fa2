#include "app/describe.h"

#include "base/json.h"

#include <stdio.h>

#define MAX_VALUE_BYTES 48

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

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

static void print_members(const json_t *owner, int indent) {
    size_t i = 0;
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (json_object_get(owner, "names"), name, member)
        printf("%*s%s = %lld\n", indent, "", name, json_integer_value(member));
    json_array_foreach (json_object_get(owner, "fields"), i, member) {
        printf("%*s%-*s .%-15s at byte %lld\n", indent, "", MAX(26 - indent, 0), text_of(member, "type"),
               text_of(member, "name"), json_integer_value(json_object_get(member, "offset")));
        print_members(member, indent + 2);
    }
}

static void print_argument(const json_t *argument, const char *binding) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "  %-24s %-16s %s", text_of(argument, "type"), text_of(argument, "name"),
                    binding ? binding : "");
    const json_t *value = json_object_get(argument, "value");
    const json_t *fallback = json_object_get(argument, "default");
    const json_t *range = json_object_get(argument, "range");
    append_value(line, " = ", value);
    if (!json_equal(value, fallback)) append_value(line, ", default ", fallback);
    if (range)
        g_string_append_printf(line, ", range %g:%g", json_number_value(json_array_get(range, 0)),
                               json_number_value(json_array_get(range, 1)));
    if (text_of(argument, "help")) g_string_append_printf(line, "  %s", text_of(argument, "help"));
    if (text_of(argument, "hint")) g_string_append_printf(line, ": add %s", text_of(argument, "hint"));
    puts(g_strchomp(line->str));
    print_members(argument, 4);
}

static void print_buffer(const json_t *buffer) {
    g_autoptr(GString) size = g_string_new(NULL);
    const json_t *axes = json_object_get(buffer, "size");
    append_value(size, json_array_size(axes) > 1 ? "size=" : "count=", json_array_get(axes, 0));
    for (size_t i = 1; i < json_array_size(axes); i++) append_value(size, ",", json_array_get(axes, i));
    printf("buffer %s %s%s\n", text_of(buffer, "name"), size->str,
           json_is_true(json_object_get(buffer, "scratch")) ? " scratch" : "");
}

// The parameters that are no kernel's argument.
static void print_parameters_of(const json_t *description, const char *use, const char *heading) {
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(description, "parameters"), i, item) {
        if (!json_is_true(json_object_get(item, use))) continue;
        fputs(heading, stdout);
        heading = "";
        print_argument(item, "parameter");
    }
}

void description_print(const json_t *description) {
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(description, "kernels"), i, item) {
        const json_t *dimensions = json_object_get(item, "dimensions");
        printf("kernel %s (%s", text_of(item, "name"), text_of(item, "role"));
        if (dimensions) printf(", %dD", (int)json_integer_value(dimensions));
        puts(")");
        size_t k = 0;
        const json_t *argument = NULL;
        json_array_foreach (json_object_get(item, "arguments"), k, argument)
            print_argument(argument, text_of(argument, "binding"));
    }
    print_parameters_of(description, "field", "fields\n");
    print_parameters_of(description, "counts", "counts\n");
    json_array_foreach (json_object_get(description, "buffers"), i, item) print_buffer(item);
    json_array_foreach (json_object_get(description, "passes"), i, item) {
        const char *over = text_of(item, "over");
        g_autoptr(GString) repeat = g_string_new(NULL);
        append_value(repeat, "repeat=", json_object_get(item, "repeat"));
        printf("pass %s %s%s%s%s%s\n", text_of(item, "name"), repeat->str,
               json_is_true(json_object_get(item, "once")) ? " once" : "",
               json_is_true(json_object_get(item, "each_sample")) ? " each-sample" : "", over ? " over=" : "",
               over ? over : "");
    }
    fflush(stdout);
}
