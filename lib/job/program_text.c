#include "job/program_text.h"

#include "base/embedded.h"

#include <string.h>

ProgramText program_text(const Job *job, const char *source, bool on_gpu, const char *before,
                         const char *after) {
    GString *text = g_string_new(before);
    GString *options = g_string_new("-cl-kernel-arg-info");
    if (job->fast_math) {
        g_string_append(text, embedded_text("kernels/fast_math.h"));
        g_string_append(options, on_gpu ? " -cl-mad-enable -DRUNCL_NATIVE_MATH" : " -cl-mad-enable");
    }
    for (guint i = 0; i < job->defines->len; i++) {
        const char *definition = job->defines->pdata[i];
        int head = (int)strcspn(definition, "=");
        g_string_append_printf(text, "#undef %.*s\n#define %.*s %s\n", (int)strcspn(definition, "=("),
                               definition, head, definition, definition[head] ? definition + head + 1 : "1");
    }
    for (guint i = 0; i < job->compiler_options->len; i++)
        g_string_append_printf(options, " %s", (char *)job->compiler_options->pdata[i]);
    int lines = 0;
    for (const char *at = text->str; (at = strchr(at, '\n')); at++) lines++;
    g_string_append(text, source);
    if (after) g_string_append(text, after);
    return (ProgramText){g_string_free(text, false), g_string_free(options, false), lines};
}

void program_text_clear(ProgramText *program) {
    g_clear_pointer(&program->text, g_free);
    g_clear_pointer(&program->options, g_free);
}

char *band_kernel_text(const Plan *plan, const size_t required[3]) {
    const Step *entry = plan_entry(plan);
    g_autoptr(GString) parameters = g_string_new(NULL);
    g_autoptr(GString) call = g_string_new(NULL);
    FOR_EACH_BINDING (binding, entry) {
        int index = (int)(binding - entry->bindings);
        g_autofree char *declaration = argument_declaration(binding->argument);
        g_string_append_printf(parameters, "%s runcl_%d, ", declaration, index);
        if (index > 0) g_string_append(call, ", ");
        if (binding->resource && binding->resource->role == ROLE_OUTPUT)
            g_string_append_printf(call, "(%s)((global char *)runcl_%d - runcl_shift)", declaration, index);
        else
            g_string_append_printf(call, "runcl_%d", index);
    }
    // ROCm launches no group of over 256 without it.
    g_autofree char *attribute = g_strdup_printf("__attribute__((reqd_work_group_size(%zu, %zu, %zu))) ",
                                                 required[0], required[1], required[2]);
    return g_strdup_printf("%skernel void " BAND_KERNEL "(%sulong runcl_shift) { %s(%s); }\n",
                           required[0] ? attribute : "", parameters->str, entry->kernel->name, call->str);
}

char *band_range_text(const size_t range[2]) {
    return g_strdup_printf("#define get_global_size(d) ((size_t)((d) == 0 ? %zu : (d) == 1 ? %zu : 1))\n"
                           "#define get_global_offset(d) ((size_t)0)\n"
                           "#define get_num_groups(d) (get_global_size(d) / get_local_size(d))\n"
                           "#define get_group_id(d) (get_global_id(d) / get_local_size(d))\n",
                           range[0], range[1]);
}
