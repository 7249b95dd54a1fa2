#include "live/values.h"

#include "base/file.h"
#include "base/scalar.h"

#include <stdint.h>
#include <string.h>

#define MOUSE_LANES 4

static json_t *find_parameter(const json_t *description, const char *name) {
    size_t i = 0;
    json_t *parameter = NULL;
    json_array_foreach (json_object_get(description, "parameters"), i, parameter)
        if (g_strcmp0(json_string_value(json_object_get(parameter, "name")), name) == 0) return parameter;
    return NULL;
}

static long double number_of(const json_t *number) {
    return json_is_integer(number) ? (long double)json_integer_value(number) : json_real_value(number);
}

static bool lane_fits(const json_t *lane, Scalar scalar, const json_t *range) {
    uint64_t stored = 0;
    double number = json_number_value(lane);
    return json_is_number(lane) && scalar_store(scalar, number_of(lane), &stored) &&
           (!range || (number >= json_number_value(json_array_get(range, 0)) &&
                       number <= json_number_value(json_array_get(range, 1))));
}

static bool check_value(const json_t *description, const char *name, const json_t *value, Error *error) {
    const char *type = "int";
    int lanes = MOUSE_LANES;
    json_t *range = NULL;
    bool is_mouse = g_str_equal(name, "mouse") && json_is_true(json_object_get(description, "mouse"));
    if (!is_mouse && json_unpack(find_parameter(description, name), "{ss si s?o}", "type", &type, "lanes",
                                 &lanes, "range", &range) != 0)
        return fail(error, STATUS_USAGE, "'%s' is not a parameter; --describe lists them", name);
    g_autofree char *scalar_name = g_strndup(type, strcspn(type, G_CSET_DIGITS));
    Scalar scalar = SCALAR_F32;
    bool fits = scalar_find(scalar_name, &scalar) && (lanes == 1 || json_array_size(value) == (size_t)lanes);
    for (int i = 0; fits && i < lanes; i++)
        fits = lane_fits(lanes == 1 ? value : json_array_get(value, (size_t)i), scalar, range);
    return fits || fail(error, STATUS_USAGE, "%s: the value does not fit; send %d number%s of type %s%s",
                        name, lanes, lanes > 1 ? "s" : "", scalar_name, range ? ", within its range" : "");
}

bool values_change(json_t *values, const json_t *description, const json_t *changes, Error *error) {
    const char *name = NULL;
    json_t *value = NULL;
    if (!json_is_object(changes)) return fail(error, STATUS_USAGE, "values come as an object of numbers");
    json_object_foreach ((json_t *)changes, name, value)
        if (!json_is_null(value) && !check_value(description, name, value, error)) return false;
    json_object_foreach ((json_t *)changes, name, value) {
        if (json_is_null(value))
            json_object_del(values, name);
        else
            json_object_set(values, name, value);
    }
    return true;
}

void values_carry_over(json_t *values, const json_t *before, const json_t *description) {
    const char *name = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(values, next, name, value) {
        json_t *was = json_object_get(find_parameter(before, name), "value");
        json_t *is = json_object_get(find_parameter(description, name), "value");
        if ((was && !json_equal(was, is)) || !check_value(description, name, value, &(Error){0}))
            json_object_del(values, name);
    }
}

static void append_numbers(GString *text, const json_t *value, const char *separator) {
    char number[NUMBER_TEXT_BYTES] = "";
    if (json_is_real(value)) scalar_to_text(SCALAR_F64, &(double){json_real_value(value)}, number);
    if (json_is_integer(value)) g_snprintf(number, sizeof number, "%lld", json_integer_value(value));
    g_string_append(text, number);
    for (size_t i = 0; i < json_array_size(value); i++)
        append_numbers(g_string_append(text, i ? separator : ""), json_array_get(value, i), separator);
}

void values_add_words(const json_t *values, GStrvBuilder *words) {
    const char *name = NULL;
    json_t *value = NULL;
    g_autoptr(GString) word = g_string_new(NULL);
    json_object_foreach ((json_t *)values, name, value) {
        g_string_printf(word, "--set=%s=", name);
        append_numbers(word, value, ",");
        g_strv_builder_add(words, word->str);
    }
}

char *values_preset(const json_t *values, const json_t *description) {
    g_autoptr(json_t) all = json_object();
    size_t i = 0;
    json_t *value = NULL;
    json_array_foreach (json_object_get(description, "parameters"), i, value)
        json_object_set(all, json_string_value(json_object_get(value, "name")),
                        json_object_get(value, "value"));
    json_object_update(all, (json_t *)values);
    // By hand, for a line to each value and for the shortest digits. Names are identifiers.
    GString *text = g_string_new("{");
    const char *name = NULL;
    json_object_foreach (all, name, value) {
        // JSON has no infinity and no 64-bit unsigned numbers: those are described in words.
        g_autofree char *dumped = json_dumps(value, JSON_ENCODE_ANY);
        bool has_words = strchr(dumped, '"');
        g_string_append_printf(text, "%s\n    \"%s\": ", text->len > 1 ? "," : "", name);
        g_string_append(text, has_words ? dumped : json_is_array(value) ? "[" : "");
        if (!has_words) append_numbers(text, value, ", ");
        if (!has_words && json_is_array(value)) g_string_append_c(text, ']');
    }
    return g_string_free(g_string_append(text, "\n}\n"), false);
}
