#include "app/sweep_axis.h"

#include "options/parse.h"

#include <float.h>
#include <math.h>

#define ORIGIN "--sweep"

static bool check_end(const char *text, Error *error) {
    if (*text == '#' || g_str_equal(text, "true") || g_str_equal(text, "false")) return true;
    g_auto(GStrv) lanes = g_strsplit(text, ",", 0);
    for (char **lane = lanes; *lane; lane++)
        if (!parse_real(*lane, -DBL_MAX, DBL_MAX, &(double){0}, error)) return false;
    return true;
}

bool axis_parse(Axis *axis, const char *text, Error *error) {
    *axis =
        (Axis){.parts = g_regex_split_simple("^([\\w.]+)=([^:]+):([^:]+):([^:]+)$", text, G_REGEX_RAW, 0)};
    if (g_strv_length(axis->parts) < 5 || !is_setting_name(axis->parts[1]))
        return fail(
            error, STATUS_USAGE,
            "--sweep: '%s' is not of the form NAME=A:B:N; write, say, zoom=1:4:6 for 6 values from 1 to 4",
            text);
    axis->name = axis->parts[1];
    axis->end_texts[0] = axis->parts[2];
    axis->end_texts[1] = axis->parts[3];
    return (check_end(axis->end_texts[0], error) && check_end(axis->end_texts[1], error) &&
            parse_int(axis->parts[4], 1, SWEEP_MAX_CELLS, &axis->count, error)) ||
           fail_in(error, "--sweep %s", text);
}

void axis_add_end(const Axis *axis, int end, GArray *overrides) {
    overrides_add_text(overrides, axis->name, axis->end_texts[end], ORIGIN);
}

// The shortest decimal that gives these bits, so that the values after a float's 0.1 are round numbers.
static double lane_as_written(Scalar scalar, const uint8_t *lane) {
    char text[NUMBER_TEXT_BYTES];
    scalar_to_text(scalar, lane, text);
    return g_ascii_strtod(text, NULL);
}

bool axis_learn(Axis *axis, int end, const Description *description, Error *error) {
    const DescribedArgument *parameter = description_parameter(description, axis->name);
    if (!parameter)
        return fail(error, STATUS_USAGE,
                    "--sweep: '%s' is neither a number nor a vector; --describe lists the parameters",
                    axis->name);
    const Type *type = description_type(description, parameter);
    axis->is_integer = !scalars[type->scalar].is_real;
    axis->lanes = type->lanes;
    for (size_t lane = 0; lane < (size_t)axis->lanes; lane++)
        axis->ends[end][lane] =
            lane_as_written(type->scalar, parameter->value.bytes + lane * scalars[type->scalar].bytes);
    return true;
}

static double lane_at(const Axis *axis, int lane, int index) {
    double first = axis->ends[0][lane];
    double last = axis->ends[1][lane];
    double last_index = MAX(axis->count - 1, 1);
    double value = index == last_index ? last : (first * (last_index - index) + last * index) / last_index;
    value = CLAMP(value, fmin(first, last), fmax(first, last));
    return (axis->is_integer ? round(value) : value) + 0.0; // never -0
}

void axis_add_value(const Axis *axis, int index, GArray *overrides) {
    Numbers numbers = {.lanes = axis->lanes};
    for (int lane = 0; lane < axis->lanes; lane++) numbers.lane[lane] = lane_at(axis, lane, index);
    overrides_add_numbers(overrides, axis->name, &numbers, ORIGIN);
}

static void append_lane(GString *text, const Axis *axis, int lane, int index, bool exact) {
    double value = lane_at(axis, lane, index);
    if (axis->is_integer) {
        g_string_append_printf(text, "%.0f", value);
        return;
    }
    double span = fabs(axis->ends[1][lane] - axis->ends[0][lane]);
    double step_size = span > 0 ? span / MAX(axis->count - 1, 1) : fabs(value);
    double error_allowed = exact ? 0 : step_size / 200;
    if (fabs(value) <= error_allowed) value = 0;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    for (int digits = 4; digits <= DBL_DECIMAL_DIG; digits++) {
        g_snprintf(number, sizeof number, "%.*g", digits, value);
        if (fabs(g_ascii_strtod(number, NULL) - value) <= error_allowed) break;
    }
    g_string_append(text, number);
}

char *axis_text(const Axis *axis, int index, bool exact) {
    GString *text = g_string_new(axis->name);
    for (int lane = 0; lane < axis->lanes; lane++)
        append_lane(g_string_append_c(text, lane ? ',' : '='), axis, lane, index, exact);
    return g_string_free(text, false);
}

void axis_clear(Axis *axis) {
    g_clear_pointer(&axis->parts, g_strfreev);
}
