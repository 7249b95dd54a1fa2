#include "run/array_sinks.h"

#include "base/file.h"
#include "codec/array.h"
#include "run/remarks.h"
#include "sink/destinations.h"

#define DEFAULT_TOLERANCE 1e-5 // about a hundred roundings of a float

static bool add_saves(GPtrArray *sinks, const SinkContext *context, const Run *run, Error *error) {
    const GPtrArray *saves = run->job->outputs.saves;
    for (guint i = 0; !run->request->write_nothing && i < saves->len; i++) {
        const BufferFile *save = saves->pdata[i];
        if (!save_is_array(save)) continue;
        Sink *sink = array_sink_new(context, plan_resource(run->plan, save->name), save, error);
        if (!sink) return false;
        g_ptr_array_add(sinks, sink);
    }
    return true;
}

// A bad reference for a late frame should cost no render. The sink reads the first, and any pipe, itself.
static bool check_references(const Run *run, const BufferFile *file, Error *error) {
    Destination references = destination_of_name(file->path);
    int first = run_first_frame(run);
    for (int frame = first; frame < (references.is_numbered ? run_end_frame(run) : first + 1); frame++) {
        g_autofree char *path = destination_path(&references, frame);
        if (!refuse_overwriting_input(run->job, path, error)) return false;
        if (frame == first || file_is_pipe(path)) continue;
        g_autoptr(GBytes) content = file_map(path, error);
        g_auto(Array) reference = {0};
        if (!content || !array_from_npy(content, path, &reference, error)) return false;
    }
    return true;
}

static bool add_comparisons(GPtrArray *sinks, const SinkContext *context, Run *run, Error *error) {
    const CommandOptions *command = &run->job->command;
    double tolerance = command->tolerance_is_given ? command->tolerance_levels : DEFAULT_TOLERANCE;
    for (guint i = 0; i < command->expected_buffers->len; i++) {
        const BufferFile *file = command->expected_buffers->pdata[i];
        if (!check_references(run, file, error)) return false;
        BufferExpectation expectation = {(int)i, plan_resource(run->plan, file->name), file,
                                         run_first_frame(run), tolerance};
        Sink *sink = comparison_sink_new(context, expectation, run->session->channel, error);
        if (!sink) return false;
        g_ptr_array_add(sinks, sink);
    }
    if (command->expect && command->expected_buffers->len > 0 && tolerance >= 1)
        run_note(
            run,
            "--tolerance %g is for buffers too, and lets their floats be off by %g%%; check them in a run "
            "of their own",
            tolerance, 100 * tolerance);
    return true;
}

bool array_sinks_add(GPtrArray *sinks, const SinkContext *context, Run *run, Error *error) {
    return add_comparisons(sinks, context, run, error) && add_saves(sinks, context, run, error);
}
