#include "app/probe.h"

#include "base/json.h"
#include "plan/value.h"

#include <stdio.h>

static const uint8_t *probed_pixel(const Job *flags, const Image *floats) {
    return image_row(floats, flags->command.probe_y) +
           (size_t)flags->command.probe_x * (size_t)floats->pixel_components * sizeof(float);
}

void probe_print(const Job *flags, const Image *floats, const char *trace) {
    printf("%spixel %d,%d:", trace ? trace : "", flags->command.probe_x, flags->command.probe_y);
    for (size_t channel = 0; channel < (size_t)floats->channels; channel++) {
        char number[NUMBER_TEXT_BYTES];
        scalar_to_text(SCALAR_F32, probed_pixel(flags, floats) + channel * sizeof(float), number);
        printf(" %s", number);
    }
    putchar('\n');
    fflush(stdout);
}

json_t *probe_to_json(const Job *flags, const Image *floats, const char *trace) {
    json_t *lines = json_array();
    g_auto(GStrv) split = g_strsplit(trace ? trace : "", "\n", 0);
    for (char **line = split; *line; line++)
        if (**line) json_array_append_new(lines, json_text(*line));
    Type pixel = type_number(SCALAR_F32, floats->channels);
    return json_pack("{si si so so}", "x", flags->command.probe_x, "y", flags->command.probe_y, "value",
                     value_to_json(&pixel, probed_pixel(flags, floats)), "trace", lines);
}
