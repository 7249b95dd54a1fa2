// A pragma is applied or refused by file and line, and never names a file to write, a device or a port.
#include "run/load.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Source) source = source_new();
    Error error = {0};
    source_add_file(source, "main.cl", g_strndup((const char *)data, size));
    if (!source_join(source, NULL, &error)) return 0;
    // A preset would be read from any path that the fuzzer makes up.
    for (guint i = 0; i < source->pragmas->len; i++)
        if (g_str_has_prefix(g_array_index(source->pragmas, Pragma, i).text, "preset")) return 0;
    g_autoptr(Job) job = job_new();
    if (!job_apply_pragmas(job, source, &error))
        g_assert(error.status == STATUS_USAGE && g_str_has_prefix(error.message, "main.cl:"));
    g_assert(!job->outputs.path && !job->outputs.stddev && !job->outputs.checkpoint && !job->outputs.diff &&
             !job->device.name && !job->command.serve && !job->command.check && job->device.platform < 0 &&
             job->picture.include_folders->len == 0);
    return 0;
}
