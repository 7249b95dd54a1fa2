#include "app/report.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/json.h"
#include "sink/destination.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

json_t *device_to_json(const DeviceInfo *device) {
    return json_pack("{si so ss so si so sI sI sb sb}", "index", device->index, "name",
                     json_text(device->name), "type", device_kind_name(device->kind), "platform",
                     json_text(device->platform), "platform_index", device->platform_index, "driver",
                     json_text(device->driver), "compute_units", (json_int_t)device->compute_units,
                     "memory_bytes", (json_int_t)device->memory_bytes, "doubles", device->has_doubles,
                     "images", device->has_images);
}

void print_json(const json_t *json) {
    json_dumpf(json, stdout, JSON_PRINT_FLAGS);
    putchar('\n');
    fflush(stdout);
}

// The file that was written or, if there were several, their pattern. NULL without an output.
static char *output_name(const Job *flags, const Report *report) {
    Destination destination;
    if (!flags->outputs.path || !destination_of_output(&flags->outputs, &destination, &(Error){0}))
        return g_strdup(flags->outputs.path);
    bool is_one_file = !destination.is_numbered || (report->frames == 1 && report->frames_skipped == 0);
    return is_one_file ? destination_path(&destination, report->last_frame) : g_strdup(flags->outputs.path);
}

char *report_faults(const Job *flags, const Report *report) {
    const struct {
        Faults faults;
        const char *unit, *what;
    } kinds[] = {{report->nans, "pixel", report->nans_are_kept ? "with NaN" : "with NaN, written as 0"},
                 {report->infinities, "pixel", "with infinity"},
                 {report->dropped, "sample", "with NaN or infinity left out of the mean"},
                 {report->unwritten, "pixel", "never written"}};
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        Faults faults = kinds[i].faults;
        if (faults.count == 0) continue;
        g_string_append_printf(
            lines,
            "runcl: %s: %" PRIu64 " %s%s %s, the first at %" PRIu64 ",%" PRIu64 "; look there with --probe\n",
            flags->command.check ? "error" : "warning", faults.count, kinds[i].unit,
            faults.count > 1 ? "s" : "", kinds[i].what, faults.first % (uint64_t)report->width,
            faults.first / (uint64_t)report->width);
    }
    return g_string_free(lines, false);
}

static void append_file(GString *line, const char *path, const Report *report) {
    Destination files = destination_of_name(path);
    g_autofree char *name = report->frames == 1 && report->frames_skipped == 0
                                ? destination_path(&files, report->last_frame)
                                : g_strdup(path);
    g_string_append_printf(line, "%s, ", name);
}

static void print_summary(const Command *command, const Report *report, double seconds) {
    const Job *flags = command->flags;
    g_autoptr(GString) line = g_string_new("runcl: ");
    g_autofree char *output = output_name(flags, report);
    if (output) g_string_append_printf(line, "%s, ", g_str_equal(output, "-") ? "standard output" : output);
    for (guint i = 0; i < flags->outputs.more_paths->len; i++)
        append_file(line, flags->outputs.more_paths->pdata[i], report);
    for (guint i = 0; i < flags->outputs.saves->len; i++)
        append_file(line, ((BufferFile *)flags->outputs.saves->pdata[i])->path, report);
    if (flags->outputs.sound_path) g_string_append_printf(line, "%s, ", flags->outputs.sound_path);
    if (flags->command.each)
        g_string_append_printf(line, "%d file%s", report->files, report->files == 1 ? "" : "s");
    else if (report->has_no_picture)
        g_string_append(line, "no picture");
    else
        g_string_append_printf(line, "%dx%d", report->width, report->height);
    bool has_only_sound = flags->outputs.sound_path && report->frames == 0;
    if (report->frames != (flags->command.each ? report->files : 1) && !has_only_sound)
        g_string_append_printf(line, ", %d frames", report->frames);
    if (report->frames_skipped)
        g_string_append_printf(line, " (%d more were done already)", report->frames_skipped);
    if (report->samples)
        g_string_append_printf(line, ", %d sample%s", report->samples, report->samples > 1 ? "s" : "");
    if (report->samples_resumed) g_string_append_printf(line, " (%d resumed)", report->samples_resumed);
    if (report->noise >= 0) g_string_append_printf(line, ", noise %.3g", report->noise);
    if (*report->device.name) g_string_append_printf(line, ", on %s", report->device.name);
    if (report->is_fallback && !flags->command.check)
        g_string_append_printf(line, " (%s: %son the CPU)",
                               report->has_old_gpu ? "the GPU's driver lacks OpenCL 1.2" : "no GPU found",
                               device_is_pocl(&report->device) ? "PoCL, " : "");
    if (seconds < 1)
        fprintf(stderr, "%s, in %.0f ms\n", line->str, seconds * 1e3);
    else
        fprintf(stderr, "%s, in %.2f s\n", line->str, seconds);
}

static json_t *milliseconds(double seconds) {
    return json_real(round(seconds * 1e6) / 1e3);
}

static json_t *phases_to_json(const Report *report, double seconds) {
    return json_pack("{so so so so so so}", "start", milliseconds(report->start_seconds), "build",
                     milliseconds(report->build_seconds), "inputs", milliseconds(report->input_seconds),
                     "render", milliseconds(report->render_seconds), "write",
                     milliseconds(report->write_seconds), "total", milliseconds(seconds));
}

static void print_profile(const Report *report, double seconds) {
    g_autoptr(json_t) phases = phases_to_json(report, seconds);
    const char *name = NULL;
    json_t *time = NULL;
    json_object_foreach (phases, name, time) {
        bool is_cached_build = g_str_equal(name, "build") && !report->compiled;
        fprintf(stderr, "  %-24s %10.2f ms%s\n", name, json_real_value(time),
                is_cached_build ? "  cached" : "");
        for (int i = 0; g_str_equal(name, "render") && i < report->step_count; i++) {
            const StepTime *step = &report->steps[i];
            fprintf(stderr, "    kernel %-15s %10.2f ms  on the device, in %" PRIu64 " launch%s\n",
                    step->name, step->seconds * 1e3, step->launches, step->launches == 1 ? "" : "es");
        }
    }
}

static json_t *report_to_json(const Command *command, const Report *report, const Error *error, int status,
                              double seconds) {
    const Job *flags = command->flags;
    json_t *whole =
        json_pack("{si so*}", "status", status, "error", error->status ? json_text(error->message) : NULL);
    if (flags->command.each)
        json_object_update_new(
            whole, json_pack("{si si}", "files", report->files, "files_failed", report->files_failed));
    if (report->width == 0) return whole;
    g_autofree char *output = output_name(flags, report);
    json_t *passes = flags->device.profile ? json_array() : NULL;
    for (int i = 0; i < report->step_count; i++)
        json_array_append_new(passes, json_pack("{so sI so}", "name", json_text(report->steps[i].name),
                                                "launches", (json_int_t)report->steps[i].launches, "ms",
                                                milliseconds(report->steps[i].seconds)));
    json_object_update_new(
        whole,
        json_pack(
            "{so? so? si si si si si si so? sb sI sI so so*}", "output", output ? json_text(output) : NULL,
            "device", *report->device.name ? device_to_json(&report->device) : NULL, "width", report->width,
            "height", report->height, "frames", report->frames, "frames_skipped", report->frames_skipped,
            "samples", MAX(report->samples, 1), "samples_resumed", report->samples_resumed, "noise",
            report->noise >= 0 ? json_real(report->noise) : NULL, "cached", !report->compiled, "nan_pixels",
            (json_int_t)report->nans.count, "dropped_samples", (json_int_t)report->dropped.count, "ms",
            phases_to_json(report, seconds), "passes", passes));
    return whole;
}

static bool has_any_warning(const Report *report) {
    return report->has_warnings || report->nans.count || report->infinities.count || report->dropped.count ||
           report->unwritten.count;
}

int report_print(const Command *command, const Report *report, json_t *extra) {
    const Job *flags = command->flags;
    double seconds = clock_seconds() - command->started;
    Status status = report->error.status;
    bool has_picture = status == STATUS_OK || status == STATUS_FAULT_FOUND ||
                       (status == STATUS_INTERRUPTED && report->frames == 1 && report->samples);
    if (has_picture) {
        g_autofree char *faults = report_faults(flags, report);
        fputs(faults, stderr);
        if (!flags->command.quiet) print_summary(command, report, seconds);
        if (flags->device.profile) print_profile(report, seconds);
    }
    Error error = report->error;
    if (status == STATUS_OK && flags->command.strict && has_any_warning(report))
        error_set(&error, STATUS_FAULT_FOUND,
                  "--strict: there is a warning about the picture; mend its cause");
    int exit_status = error.status == STATUS_OK ? STATUS_OK : command_fail(command, &error);
    if (flags->command.json) {
        g_autoptr(json_t) whole = report_to_json(command, report, &error, exit_status, seconds);
        if (extra) json_object_update(whole, extra);
        print_json(whole);
    }
    return exit_status;
}
