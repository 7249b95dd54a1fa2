// <runcl/debug.h> prints each value as a record: MARK line FIELD expression FIELD type FIELD hex words.
#include "run/trace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MARK "\036"
#define FIELD "\037"
#define SAMPLE_MARK "sample " // starts a record of runcl's own, which is a whole line
#define MAX_RECORDS 100000

bool trace_check_pixel(const Run *run, Error *error) {
    const CommandOptions *command = &run->job->command;
    PictureShape shape = engine_shape(run->engine);
    if (!command->probe || (command->probe_x < shape.width && command->probe_y < shape.height)) return true;
    return fail(error, STATUS_USAGE, "--probe: %d,%d is outside the picture; choose from 0,0 to %d,%d",
                command->probe_x, command->probe_y, shape.width - 1, shape.height - 1);
}

// Returns what follows the value's words. Their count tells where they end, because ROCm adds a line break to
// each printf.
static char *append_value(GString *text, const Type *type, char *hex) {
    uint32_t words[32] = {0};
    for (size_t i = 0; i * sizeof *words < type->bytes; i++) words[i] = (uint32_t)strtoul(hex, &hex, 16);
    for (size_t lane = 0; lane < (size_t)type->lanes; lane++) {
        char number[NUMBER_TEXT_BYTES];
        scalar_to_text(type->scalar, (uint8_t *)words + lane * scalars[type->scalar].bytes, number);
        g_string_append_printf(text, "%s%s", lane ? ", " : "", number);
    }
    return hex + strspn(hex, "\n");
}

// Returns what follows the record.
static char *append_record(const Run *run, GString *text, char *record) {
    if (g_str_has_prefix(record, SAMPLE_MARK)) {
        g_string_append_printf(text, "%s\n", strsep(&record, "\n"));
        return record;
    }
    const char *line = strsep(&record, FIELD);
    const char *expression = strsep(&record, FIELD);
    char *type_name = strsep(&record, FIELD);
    Type type;
    if (!record || !type_from_name(g_strstrip(type_name), &type)) return NULL;
    int joined_line = (int)strtol(line, NULL, 10) - engine_program(run->engine)->prelude_lines;
    Place place = source_place(run->session->source, joined_line);
    g_string_append_printf(text, "%s:%d: %s = ", place.file ? place.file->path : run->job->picture.source,
                           place.line, expression);
    char *after = append_value(text, &type, record);
    g_string_append_c(text, '\n');
    return after;
}

// What is not a record is the kernel's own printf, which is passed on.
static void send_records(Run *run, char *printed) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) left_out = g_string_new(NULL);
    char *rest = printed;
    fputs(strsep(&rest, MARK), stdout);
    for (int count = 0; rest; count++) {
        if (count == MAX_RECORDS) g_string_append(text, "... and more, left out\n");
        const char *after = append_record(run, count < MAX_RECORDS ? text : g_string_truncate(left_out, 0),
                                          strsep(&rest, MARK));
        if (after) fputs(after, stdout);
    }
    run_send_text(run, MESSAGE_TRACE, text->str);
}

static bool capture(Run *run, bool (*step)(Run *, Error *), char **printed, Error *error) {
    fflush(stdout);
    int original = dup(STDOUT_FILENO);
    int memory = memfd_create("trace", MFD_CLOEXEC);
    dup2(memory, STDOUT_FILENO);
    close(memory);
    bool ok = step(run, error);
    fflush(stdout);
    if (!g_file_get_contents("/dev/stdout", printed, NULL, NULL)) *printed = g_strdup("");
    dup2(original, STDOUT_FILENO);
    close(original);
    return ok;
}

void trace_mark_sample(const Run *run, int sample) {
    float value[4];
    engine_traced_value(run->engine, value);
    printf(MARK SAMPLE_MARK "%d:", sample);
    for (int channel = 0; channel < engine_shape(run->engine).sample_channels; channel++) {
        char number[NUMBER_TEXT_BYTES];
        scalar_to_text(SCALAR_F32, &value[channel], number);
        printf(" %s", number);
    }
    putchar('\n');
    fflush(stdout);
}

static bool seek(Run *run, Error *error) {
    return engine_seek(run->engine, run->first_traced, error);
}

bool trace_while(Run *run, Moment first, bool (*render)(Run *, Error *), Error *error) {
    run->first_traced = first;
    g_autofree char *of_earlier_frames = NULL;
    g_autofree char *printed = NULL;
    bool ok = capture(run, seek, &of_earlier_frames, error) && capture(run, render, &printed, error);
    if (printed) send_records(run, printed);
    return ok;
}
