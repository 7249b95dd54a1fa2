// --sweep: one worker and one build, a request for each cell, and a sheet put together here.
#include "app/command.h"

#include "app/report.h"
#include "app/show.h"
#include "app/sweep_axis.h"
#include "base/file.h"
#include "image/sheet.h"
#include "sink/destinations.h"
#include "sink/picture_file.h"

#include <math.h>
#include <string.h>

#define MAX_AXES 2
#define MAX_IN_ONE_ROW 5
// Unless the command line gives a size, cells shrink until the sheet is about this wide and high.
#define SHEET_SIDE 1920
#define LEAST_CELL_SIDE 64

typedef struct {
    Command *command;
    Worker worker;
    Axis axes[MAX_AXES];
    int axis_count, columns, rows, cells;
    Description *description;
    int frame;
    int cell; // the one in hand
    Sheet sheet;
    Tone tone;
} Sweep;

static bool check_output(const Job *flags, Error *error) {
    Destination destination = {0};
    if (picture_frame_count(&flags->picture) > 1)
        return fail(
            error, STATUS_USAGE,
            "--sweep draws one frame; choose it with --frame N, or sweep the time: --sweep time=0:2:8");
    if (flags->outputs.path && !destination_of_output(&flags->outputs, &destination, error)) return false;
    return !destination.video ||
           fail(error, STATUS_USAGE, "%s: --sweep draws a still picture; write a .png", flags->outputs.path);
}

static bool lay_out(Sweep *sweep, Error *error) {
    const GPtrArray *texts = sweep->command->flags->command.sweeps;
    const Axis *axes = sweep->axes;
    if (texts->len > MAX_AXES)
        return fail(error, STATUS_USAGE,
                    "--sweep: a sheet has two directions, not %u; give the others with --set", texts->len);
    for (; sweep->axis_count < (int)texts->len; sweep->axis_count++)
        if (!axis_parse(&sweep->axes[sweep->axis_count], texts->pdata[sweep->axis_count], error))
            return false;
    bool is_grid = sweep->axis_count > 1;
    if (is_grid && g_str_equal(axes[0].name, axes[1].name))
        return fail(error, STATUS_USAGE, "--sweep: '%s' is swept twice; name another parameter",
                    axes[0].name);
    sweep->cells = axes[0].count * (is_grid ? axes[1].count : 1);
    sweep->columns =
        is_grid || sweep->cells <= MAX_IN_ONE_ROW ? axes[0].count : (int)ceil(sqrt(sweep->cells));
    sweep->rows = (int)ceil((double)sweep->cells / sweep->columns);
    return sweep->cells <= SWEEP_MAX_CELLS ||
           fail(error, STATUS_USAGE, "--sweep: %d cells are too many; the limit is %d", sweep->cells,
                SWEEP_MAX_CELLS);
}

// The first axis runs along the rows.
static int step_in_cell(const Sweep *sweep, int axis, int cell) {
    return axis == 0 ? cell % sweep->axes[0].count : cell / sweep->axes[0].count;
}

static GStrv cell_texts(const Sweep *sweep, int cell, bool exact) {
    GStrv texts = g_new0(char *, sweep->axis_count + 1);
    for (int i = 0; i < sweep->axis_count; i++)
        texts[i] = axis_text(&sweep->axes[i], step_in_cell(sweep, i, cell), exact);
    return texts;
}

static bool start_sheet(Sweep *sweep, const Image *cell, Error *error) {
    size_t longest = 0;
    for (int i = 0; i < sweep->cells; i++) {
        g_auto(GStrv) caption = cell_texts(sweep, i, false);
        for (char **line = caption; *line; line++) longest = MAX(longest, strlen(*line));
    }
    if (!sheet_new(&sweep->sheet, cell, sweep->columns, sweep->rows, sweep->axis_count, (int)longest, error))
        return fail_in(error, "--sweep");
    return destinations_check_size(sweep->command->flags, sweep->sheet.image.width, sweep->sheet.image.height,
                                   error);
}

static bool on_message(void *context, const Message *message, Error *error) {
    Sweep *sweep = context;
    if (message->type == MESSAGE_DESCRIPTION) {
        description_unref(sweep->description);
        sweep->description = description_unpack(message->data);
    }
    if (message->type != MESSAGE_PICTURE) return true;
    g_auto(Image) cell = {0};
    if (!message_picture(message, &cell, error) || (sweep->cell == 0 && !start_sheet(sweep, &cell, error)))
        return false;
    g_auto(GStrv) caption = cell_texts(sweep, sweep->cell, false);
    sheet_put(&sweep->sheet, sweep->cell, &cell, caption);
    sweep->tone = ((const PictureInfo *)message->data)->tone;
    return true;
}

static void add_report(Report *total, const Report *part) {
    total->error = part->error;
    total->device = part->device;
    total->is_fallback = part->is_fallback;
    total->has_old_gpu = part->has_old_gpu;
    total->width = part->width;
    total->height = part->height;
    total->frames = part->frames;
    total->last_frame = part->last_frame;
    total->samples = part->samples;
    total->noise = fmax(total->noise, part->noise);
    total->start_seconds += part->start_seconds;
    report_add(total, part);
}

// A program with variables of its own uses up a worker for each cell.
static bool have_worker(Sweep *sweep, Error *error) {
    if (sweep->worker.pid) return true;
    worker_close(&sweep->worker);
    return worker_start(&sweep->worker, sweep->command->flags, sweep->command->words, WORKER_SPAWNED, error);
}

static bool ask(Sweep *sweep, Request request, Report *total) {
    g_autofree Report *report = g_new(Report, 1);
    if (!have_worker(sweep, &total->error)) return false;
    bool ok = command_follow(sweep->command, &sweep->worker, request, on_message, sweep, report);
    add_report(total, report);
    return ok;
}

// The worker reads each end as --set would, and so refuses a wrong name, type or range before any cell.
static bool learn_ends(Sweep *sweep, Report *report) {
    for (int end = 0; end < 2; end++) {
        g_autoptr(GArray) ends = overrides_new();
        for (int i = 0; i < sweep->axis_count; i++) axis_add_end(&sweep->axes[i], end, ends);
        if (!ask(sweep, (Request){.action = ACTION_PLAN, .overrides = ends, .describe = true}, report))
            return false;
        for (int i = 0; i < sweep->axis_count; i++)
            if (!axis_learn(&sweep->axes[i], end, sweep->description, &report->error)) return false;
    }
    sweep->frame = sweep->description->first_frame;
    return true;
}

static bool render_cells(Sweep *sweep, Report *report) {
    const Job *flags = sweep->command->flags;
    Request request = {.write_nothing = true,
                       .delivery = flags->outputs.path ? DELIVER_DISPLAY : DELIVER_FLOATS,

                       .first_frame = sweep->frame,
                       .end_frame = sweep->frame + 1};
    if (!flags->picture.width && !flags->picture.height) {
        request.max_width = MAX(SHEET_SIDE / sweep->columns, LEAST_CELL_SIDE);
        request.max_height = MAX(SHEET_SIDE / sweep->rows, LEAST_CELL_SIDE);
    }
    for (; sweep->cell < sweep->cells; sweep->cell++) {
        g_autoptr(GArray) values = request.overrides = overrides_new();
        for (int i = 0; i < sweep->axis_count; i++)
            axis_add_value(&sweep->axes[i], step_in_cell(sweep, i, sweep->cell), values);
        if (ask(sweep, request, report)) continue;
        g_auto(GStrv) texts = cell_texts(sweep, sweep->cell, true);
        g_autofree char *place = g_strjoinv(" ", texts);
        report->frames = 0;
        return fail_in(&report->error, "at %s", place);
    }
    return true;
}

static bool write_sheet(const Sweep *sweep, Error *error) {
    const Job *flags = sweep->command->flags;
    if (!flags->outputs.path) return true;
    Destination destination;
    EncodeOptions options = encode_options(&flags->outputs);
    if (sweep->sheet.image.type != SCALAR_F32) options.depth_16 = sweep->sheet.image.type == SCALAR_U16;
    options.tone = sweep->tone;
    options.toned = true;
    return destination_of_output(&flags->outputs, &destination, error) &&
           picture_write(&destination, sweep->frame, &sweep->sheet.image, options,
                         sweep->command->streams.output, NULL, error);
}

static bool show_sheet(const Sweep *sweep, Error *error) {
    const Image *sheet = &sweep->sheet.image;
    g_auto(Showing) showing = {.command = sweep->command};
    return !sweep->command->flags->command.show ||
           (showing_open(&showing, error) &&
            showing_draw(&showing, sheet, sheet->type == SCALAR_F32 ? sweep->tone : (Tone){0}, error));
}

// A fault is still told by its place within the cell, which is what --probe takes.
static void keep_place(Faults *faults, uint64_t cell_width, uint64_t sheet_width) {
    faults->first = faults->first / cell_width * sheet_width + faults->first % cell_width;
}

int command_sweep(Command *command) {
    const Job *flags = command->flags;
    g_autofree Report *report = g_new(Report, 1);
    *report = (Report){.noise = -1};
    Error *error = &report->error;
    Sweep sweep = {.command = command};
    bool ok = lay_out(&sweep, error) && check_output(flags, error) &&
              worker_start(&sweep.worker, flags, command->words, command_worker_kind(command), error) &&
              learn_ends(&sweep, report) && render_cells(&sweep, report) && write_sheet(&sweep, error) &&
              show_sheet(&sweep, error);
    g_autoptr(json_t) extra = json_object();
    if (ok) {
        const Image *sheet = &sweep.sheet.image;
        json_object_set_new(extra, "sweep",
                            json_pack("{si si si si si}", "cells", sweep.cells, "columns", sweep.columns,
                                      "rows", sweep.rows, "cell_width", report->width, "cell_height",
                                      report->height));
        keep_place(&report->nans, report->width, sheet->width);
        keep_place(&report->infinities, report->width, sheet->width);
        keep_place(&report->dropped, report->width, sheet->width);
        report->width = sheet->width;
        report->height = sheet->height;
    }
    int status = report_print(command, report, extra);
    worker_close(&sweep.worker);
    for (int i = 0; i < MAX_AXES; i++) axis_clear(&sweep.axes[i]);
    sheet_clear(&sweep.sheet);
    description_unref(sweep.description);
    return status;
}
