#include "app/probe.h"

#include "base/json.h"
#include "plan/value.h"

#include <stdio.h>
#include <string.h>

static const uint8_t *probed_pixel(const Job *flags, const Image *floats) {
    return image_row(floats, flags->command.probe_y) +
           (size_t)flags->command.probe_x * (size_t)floats->pixel_components * sizeof(float);
}

static void print_floats(const void *floats, int count) {
    for (size_t channel = 0; channel < (size_t)count; channel++) {
        char number[NUMBER_TEXT_BYTES];
        scalar_to_text(SCALAR_F32, (const uint8_t *)floats + channel * sizeof(float), number);
        printf(" %s", number);
    }
    putchar('\n');
    fflush(stdout);
}

static bool is_sample_line(const char *line) {
    return g_regex_match_simple("^sample [0-9]+: ", line, G_REGEX_RAW, 0);
}

// Scripts read the values from standard output, so the samples' lines go to standard error.
static void print_trace(const Job *flags, const char *trace) {
    g_auto(GStrv) lines = g_strsplit(trace ? trace : "", "\n", 0);
    for (char **line = lines; *line && line[1]; line++) {
        FILE *stream = is_sample_line(*line) ? stderr : stdout;
        if (stream == stderr && flags->command.quiet) continue;
        fprintf(stream, "%s\n", *line);
        fflush(stream);
    }
}

void probe_print(const Job *flags, const Image *floats, const char *trace) {
    print_trace(flags, trace);
    printf("pixel %d,%d:", flags->command.probe_x, flags->command.probe_y);
    print_floats(probed_pixel(flags, floats), floats->channels);
}

static json_t *floats_to_json(const void *floats, int count) {
    Type pixel = type_number(SCALAR_F32, count);
    return value_to_json(&pixel, floats);
}

// NULL unless the line is such as "sample 3: 1 0 0".
static json_t *sample_to_json(const char *line) {
    if (!is_sample_line(line)) return NULL;
    char *rest = NULL;
    json_int_t number = g_ascii_strtoll(line + strlen("sample "), &rest, 10);
    float value[4] = {0};
    int count = 0;
    for (rest++; *rest && count < 4; count++) value[count] = (float)g_ascii_strtod(rest, &rest);
    return json_pack("{sI so}", "sample", number, "value", floats_to_json(value, count));
}

// Adds "trace", with all of TRACE's lines, and "samples", where each sample has its own.
static json_t *with_trace(json_t *probe, const char *trace) {
    json_t *lines = json_array();
    json_t *samples = json_array();
    g_autoptr(json_t) own_lines = json_array();
    g_auto(GStrv) split = g_strsplit(trace ? trace : "", "\n", 0);
    for (char **line = split; *line; line++) {
        json_t *sample = sample_to_json(*line);
        if (sample) {
            json_object_set_new(sample, "trace", own_lines);
            json_array_append_new(samples, sample);
            own_lines = json_array();
        } else if (**line) {
            json_array_append_new(lines, json_text(*line));
            json_array_append_new(own_lines, json_text(*line));
        }
    }
    json_object_set_new(probe, "trace", lines);
    json_object_set_new(probe, "samples", samples);
    return probe;
}

json_t *probe_to_json(const Job *flags, const Image *floats, const char *trace) {
    return with_trace(json_pack("{si si so}", "x", flags->command.probe_x, "y", flags->command.probe_y,
                                "value", floats_to_json(probed_pixel(flags, floats), floats->channels)),
                      trace);
}

void finding_print(const Job *flags, const FindingInfo *finding, const char *trace) {
    if (!finding->is_found) {
        puts(flags->command.hunt == HUNT_NAN ? "no sample is NaN or infinite" : "no sample is finite");
        fflush(stdout);
        return;
    }
    printf("%s--probe %d,%d --frame %d --sample %d:", trace ? trace : "", finding->x, finding->y,
           finding->frame, finding->sample);
    print_floats(finding->value, finding->channels);
}

json_t *finding_to_json(const FindingInfo *finding, const char *trace) {
    if (!finding->is_found) return json_null();
    json_t *probe = with_trace(json_pack("{si si si si so}", "x", finding->x, "y", finding->y, "frame",
                                         finding->frame, "sample", finding->sample, "value",
                                         floats_to_json(finding->value, finding->channels)),
                               trace);
    json_object_del(probe, "samples");
    return probe;
}
