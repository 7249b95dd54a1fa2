#include "app/sweep_axis.h"

#include "options/parse.h"

#include <float.h>
#include <math.h>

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

char *axis_end_text(const Axis *axis, int end) {
    return g_strconcat(axis->name, "=", axis->end_texts[end], NULL);
}

bool axis_learn(Axis *axis, int end, json_t *description, Error *error) {
    size_t i = 0;
    json_t *parameter = NULL;
    json_array_foreach (json_object_get(description, "parameters"), i, parameter) {
        if (g_strcmp0(json_string_value(json_object_get(parameter, "name")), axis->name) != 0) continue;
        json_t *value = json_object_get(parameter, "value");
        axis->is_integer = json_is_true(json_object_get(parameter, "integer"));
        axis->lanes = json_is_array(value) ? (int)MIN(json_array_size(value), SWEEP_MAX_LANES) : 1;
        for (int lane = 0; lane < axis->lanes; lane++)
            axis->ends[end][lane] = json_number_value(axis->lanes > 1 ? json_array_get(value, lane) : value);
        return true;
    }
    return fail(error, STATUS_USAGE,
                "--sweep: '%s' is neither a number nor a vector; --describe lists the parameters",
                axis->name);
}

static void append_lane(GString *text, const Axis *axis, int lane, int step, bool exact) {
    double first = axis->ends[0][lane];
    double last = axis->ends[1][lane];
    double steps = MAX(axis->count - 1, 1);
    double value = step == steps ? last : (first * (steps - step) + last * step) / steps;
    value = CLAMP(value, fmin(first, last), fmax(first, last));
    if (axis->is_integer) {
        g_string_append_printf(text, "%.0f", round(value) + 0.0); // never -0
        return;
    }
    double error_allowed = exact ? 0 : (first == last ? fabs(value) : fabs(last - first) / steps) / 200;
    if (fabs(value) <= error_allowed) value = 0;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    for (int digits = 4; digits <= DBL_DECIMAL_DIG; digits++) {
        g_snprintf(number, sizeof number, "%.*g", digits, value);
        if (fabs(g_ascii_strtod(number, NULL) - value) <= error_allowed) break;
    }
    g_string_append(text, number);
}

char *axis_text(const Axis *axis, int step, bool exact) {
    GString *text = g_string_new(axis->name);
    for (int lane = 0; lane < axis->lanes; lane++)
        append_lane(g_string_append_c(text, lane ? ',' : '='), axis, lane, step, exact);
    return g_string_free(text, false);
}

void axis_clear(Axis *axis) {
    g_clear_pointer(&axis->parts, g_strfreev);
}
