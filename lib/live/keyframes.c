#include "live/keyframes.h"

#include "live/values.h"

#include <math.h>

static int frame_at(const json_t *list, size_t index) {
    return (int)json_integer_value(json_array_get(json_array_get(list, index), 0));
}

static json_t *value_at(const json_t *list, size_t index) {
    return json_array_get(json_array_get(list, index), 1);
}

void keyframes_set(json_t *list, int frame, json_t *value) {
    size_t place = 0;
    while (place < json_array_size(list) && frame_at(list, place) < frame) place++;
    if (place < json_array_size(list) && frame_at(list, place) == frame) json_array_remove(list, place);
    if (value) json_array_insert_new(list, place, json_pack("[iO]", frame, value));
}

bool keyframes_check(const json_t *list, const Description *description, const char *name, Error *error) {
    const DescribedArgument *parameter = description_parameter(description, name);
    if (!parameter) return fail(error, STATUS_USAGE, "'%s' is not a parameter; --describe lists them", name);
    if (parameter->is_count)
        return fail(error, STATUS_USAGE, "'%s' cannot have keyframes, as a count uses it; give it one value",
                    name);
    if (json_array_size(list) > MAX_KEYFRAMES)
        return fail(error, STATUS_USAGE, "'%s' has %d keyframes, which is the limit; remove one", name,
                    MAX_KEYFRAMES);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!value_check(description, name, value_at(list, i), error)) return false;
    return true;
}

static const Type *type_of(KeyedParameter keyed) {
    return description_type(keyed.description, description_parameter(keyed.description, keyed.name));
}

// Nothing lies between an enum's names, a switch's two sides, or the numbers that hold two colours' bytes.
static Easing easing_of(KeyedParameter keyed) {
    const DescribedArgument *parameter = description_parameter(keyed.description, keyed.name);
    const Type *type = type_of(keyed);
    bool is_packed_colour = parameter->is_color && type->lanes == 1;
    return type->nodes > 1 || parameter->is_switch || is_packed_colour ? EASING_STEP : keyed.easing;
}

static double time_of(const Description *description, int frame) {
    return description->start_time + frame / description->fps;
}

static double as_stored(const json_t *number, Scalar scalar) {
    uint64_t stored = 0;
    scalar_store(scalar, json_number_value(number), &stored);
    return (double)scalar_load(scalar, &stored);
}

static json_t *blend(const json_t *from, const json_t *to, double share, Scalar scalar) {
    if (json_is_array(from)) {
        json_t *lanes = json_array();
        for (size_t i = 0; i < json_array_size(from); i++)
            json_array_append_new(lanes,
                                  blend(json_array_get(from, i), json_array_get(to, i), share, scalar));
        return lanes;
    }
    double first = as_stored(from, scalar);
    return value_of_type(first + (as_stored(to, scalar) - first) * share, scalar);
}

// By the very text and sums that the worker has, so that a preset gives the same bits.
json_t *keyframes_value(KeyedParameter keyed, int frame) {
    g_autofree char *text = keyframes_text(keyed);
    g_auto(Keys) keys = {0};
    if (!keys_parse(text, &keys, &(Error){0})) return json_incref(value_at(keyed.list, 0));
    KeyPlace place = keys_find(&keys, time_of(keyed.description, frame));
    json_t *before = value_at(keyed.list, place.before);
    if (place.share == 0) return json_incref(before);
    return blend(before, value_at(keyed.list, place.before + 1), place.share, type_of(keyed)->scalar);
}

char *keyframes_text(KeyedParameter keyed) {
    // Fewer decimals could put a key just after the frame that it belongs to.
    const double nine_decimals = 1e9;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(keyed.list); i++) {
        double time = time_of(keyed.description, frame_at(keyed.list, i));
        g_autoptr(json_t) seconds = json_real(round(time * nine_decimals) / nine_decimals);
        value_append(g_string_append(text, i ? " " : ""), seconds);
        value_append(g_string_append_c(text, '='), value_at(keyed.list, i));
    }
    Easing easing = easing_of(keyed);
    if (easing != EASING_LINEAR) g_string_append_printf(text, " %s", easing_names[easing]);
    return g_string_free(text, false);
}
