#include "timing/print.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

G_GNUC_PRINTF(1, 2)
static ShortText short_text(const char *format, ...) {
    ShortText result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Extent step_group(const TimedStep *step) {
    Extent group = {0};
    for (int axis = 0; axis < step->range.dimensions; axis++) group.axes[axis] = step->range.group[axis];
    return group;
}

ShortText group_text(Extent group) {
    const size_t *sides = group.axes;
    if (sides[2]) return short_text("%zux%zux%zu", sides[0], sides[1], sides[2]);
    return sides[1] ? short_text("%zux%zu", sides[0], sides[1]) : short_text("%zu", sides[0]);
}

json_t *group_to_json(Extent group) {
    json_t *sides = json_array();
    for (int axis = 0; axis < 3 && group.axes[axis]; axis++)
        json_array_append_new(sides, json_integer((json_int_t)group.axes[axis]));
    return sides;
}

ShortText seconds_text(double seconds) {
    const char *const units[] = {"s", "ms", "us"};
    size_t unit = 0;
    // The bounds are where rounding would add a digit.
    for (; seconds < 0.9995 && unit + 1 < G_N_ELEMENTS(units); unit++) seconds *= 1e3;
    return short_text("%.*f %s", (seconds < 9.995) + (seconds < 99.95), seconds, units[unit]);
}

json_t *milliseconds_to_json(double seconds) {
    return json_real(round(seconds * 1e9) / 1e6);
}

ShortText ratio_text(Ratio ratio) {
    if (isinf(ratio.high)) return short_text("%#.3g", ratio.median);
    return short_text("%#.3g (%#.3g to %#.3g)", ratio.median, ratio.low, ratio.high);
}

json_t *ratio_to_json(Ratio ratio) {
    bool is_bounded = isfinite(ratio.high);
    return json_pack("{sf so? so?}", "median", ratio.median, "low", is_bounded ? json_real(ratio.low) : NULL,
                     "high", is_bounded ? json_real(ratio.high) : NULL);
}

void print_run(const char *source, const Times *job) {
    printf("%s: ", source);
    if (job->has_picture) printf("%dx%d, ", job->width, job->height);
    printf("%d frame%s of %d sample%s a run", job->frames, job->frames > 1 ? "s" : "", job->samples,
           job->samples > 1 ? "s" : "");
}

json_t *run_to_json(const char *source, const Times *job) {
    return json_pack("{so so? so? si si}", "source", json_text(source), "width",
                     job->has_picture ? json_integer(job->width) : NULL, "height",
                     job->has_picture ? json_integer(job->height) : NULL, "frames", job->frames, "samples",
                     job->samples);
}

int name_width(const Times *job, const char *heading) {
    size_t width = strlen(heading);
    for (guint i = 0; i < job->steps->len; i++) width = MAX(width, strlen(times_step(job, i)->name));
    return (int)width;
}
