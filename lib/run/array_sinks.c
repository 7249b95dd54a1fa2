#include "run/array_sinks.h"

#include "sink/destinations.h"

bool array_sinks_add(GPtrArray *sinks G_GNUC_UNUSED, const SinkContext *context G_GNUC_UNUSED, Run *run,
                     Error *error) {
    bool has_arrays = run->job->command.expected_buffers->len > 0;
    for (guint i = 0; i < run->job->outputs.saves->len; i++)
        has_arrays |= save_is_array(run->job->outputs.saves->pdata[i]);
    return !has_arrays ||
           fail(error, STATUS_USAGE, "a buffer can be saved only as a picture; write a .png or .exr");
}
