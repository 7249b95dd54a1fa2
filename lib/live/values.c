#include "live/values.h"

#include "app/describe.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static long double number_of(const json_t *number) {
    return json_is_integer(number) ? (long double)json_integer_value(number) : json_real_value(number);
}

// `parameter` is NULL for the mouse.
static bool lane_fits(const json_t *lane, Scalar scalar, const DescribedArgument *parameter) {
    uint64_t stored = 0;
    if (!json_is_number(lane) || !scalar_store(scalar, number_of(lane), &stored)) return false;
    double number = json_number_value(lane);
    return !parameter || !parameter->has_range || (number >= parameter->low && number <= parameter->high);
}

// 0 if the name is not one of the mouse's.
static int mouse_lanes(const Description *description, const char *name) {
    if (description && description->takes_mouse && g_str_equal(name, "mouse")) return 4;
    return description && description->takes_click && g_str_equal(name, CLICK_NAME) ? 3 : 0;
}

bool value_check(const Description *description, const char *name, const json_t *value, Error *error) {
    bool is_mouse = mouse_lanes(description, name) > 0;
    const DescribedArgument *parameter = is_mouse ? NULL : description_parameter(description, name);
    if (!is_mouse && !parameter)
        return fail(error, STATUS_USAGE, "'%s' is not a parameter; --describe lists them", name);
    Scalar scalar = parameter ? description_type(description, parameter)->scalar : SCALAR_I32;
    int lanes = parameter ? description_type(description, parameter)->lanes : mouse_lanes(description, name);
    bool fits = lanes == 1 || json_array_size(value) == (size_t)lanes;
    for (int i = 0; fits && i < lanes; i++)
        fits = lane_fits(lanes == 1 ? value : json_array_get(value, (size_t)i), scalar, parameter);
    return fits || fail(error, STATUS_USAGE, "%s: the value does not fit; send %d number%s of type %s%s",
                        name, lanes, lanes > 1 ? "s" : "", scalars[scalar].name,
                        parameter && parameter->has_range ? ", within its range" : "");
}

bool values_change(json_t *values, const Description *description, const json_t *changes, Error *error) {
    const char *name = NULL;
    json_t *value = NULL;
    if (!json_is_object(changes)) return fail(error, STATUS_USAGE, "values come as an object of numbers");
    json_object_foreach ((json_t *)changes, name, value)
        if (!json_is_null(value) && !value_check(description, name, value, error)) return false;
    json_object_foreach ((json_t *)changes, name, value) {
        if (json_is_null(value))
            json_object_del(values, name);
        else
            json_object_set(values, name, value);
    }
    return true;
}

json_t *value_in_files(const Description *description, const char *name) {
    const DescribedArgument *parameter = description_parameter(description, name);
    return parameter ? described_value_to_json(&parameter->value, description_type(description, parameter))
                     : NULL;
}

void values_carry_over(json_t *values, const Description *before, const Description *description) {
    const char *name = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(values, next, name, value) {
        g_autoptr(json_t) was = value_in_files(before, name);
        g_autoptr(json_t) is = value_in_files(description, name);
        if ((was && !json_equal(was, is)) || !value_check(description, name, value, &(Error){0}))
            json_object_del(values, name);
    }
}

GArray *values_to_overrides(const json_t *values) {
    GArray *overrides = overrides_new();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)values, name, value) {
        Numbers numbers = {.lanes = json_is_array(value) ? (int)json_array_size(value) : 1};
        for (int i = 0; i < numbers.lanes; i++)
            numbers.lane[i] = number_of(json_is_array(value) ? json_array_get(value, (size_t)i) : value);
        overrides_add_numbers(overrides, name, &numbers, "the live view");
    }
    return overrides;
}

static void append_numbers(GString *text, const json_t *value, const char *separator) {
    char number[NUMBER_TEXT_BYTES] = "";
    if (json_is_real(value)) scalar_to_text(SCALAR_F64, &(double){json_real_value(value)}, number);
    if (json_is_integer(value)) g_snprintf(number, sizeof number, "%lld", json_integer_value(value));
    g_string_append(text, number);
    for (size_t i = 0; i < json_array_size(value); i++)
        append_numbers(g_string_append(text, i ? separator : ""), json_array_get(value, i), separator);
}

json_t *value_of_type(double number, Scalar scalar) {
    if (!scalars[scalar].is_real) return json_integer(llround(number));
    char text[NUMBER_TEXT_BYTES];
    uint64_t stored = 0;
    scalar_store(scalar, CLAMP(number, scalars[scalar].lowest, scalars[scalar].highest), &stored);
    scalar_to_text(scalar, &stored, text);
    return json_real(g_ascii_strtod(text, NULL));
}

void value_append(GString *text, const json_t *value) {
    append_numbers(text, value, ",");
}

void values_add_words(const json_t *values, GStrvBuilder *words) {
    const char *name = NULL;
    json_t *value = NULL;
    g_autoptr(GString) word = g_string_new(NULL);
    json_object_foreach ((json_t *)values, name, value) {
        g_string_printf(word, "--set=%s=", name);
        value_append(word, value);
        g_strv_builder_add(words, word->str);
    }
}

static void append_preset_value(GString *text, const json_t *value) {
    // JSON has no infinity and no 64-bit unsigned numbers: those are described in words.
    g_autofree char *dumped = json_dumps(value, JSON_ENCODE_ANY);
    if (strchr(dumped, '"')) {
        g_string_append(text, dumped);
        return;
    }
    if (json_is_array(value)) g_string_append_c(text, '[');
    append_numbers(text, value, ", ");
    if (json_is_array(value)) g_string_append_c(text, ']');
}

char *values_preset(const json_t *values, const Description *description) {
    g_autoptr(json_t) all = json_object();
    for (guint i = 0; i < description->parameters->len; i++) {
        const DescribedArgument *parameter = &g_array_index(description->parameters, DescribedArgument, i);
        json_object_set_new(
            all, parameter->name,
            described_value_to_json(&parameter->value, description_type(description, parameter)));
    }
    json_object_update(all, (json_t *)values);
    // By hand, for a line to each value and for the shortest digits. Names are identifiers.
    GString *text = g_string_new("{");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (all, name, value) {
        g_string_append_printf(text, "%s\n    \"%s\": ", text->len > 1 ? "," : "", name);
        append_preset_value(text, value);
    }
    return g_string_free(g_string_append(text, "\n}\n"), false);
}
