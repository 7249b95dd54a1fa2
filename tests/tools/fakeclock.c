// usage: fakeclock [runcl's options and files]
// runcl itself, but with a device whose clock follows a formula, so that tests can know what --bench and
// --tune must find. A launch takes 1 ms, and 100 ns for each work-item.
// - FAKECLOCK_QUICK='KERNEL=16x8 ...' names work-groups, in which those kernels take a quarter of that.
// - FAKECLOCK_COUNT=KERNEL gets the number of launches so far as its first argument, an int.
#include "../../runcl.c" // NOLINT(bugprone-suspicious-include)

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#define LAUNCH_NS 1000000
#define ITEM_NS 100

static GHashTable *durations; // from each event to its nanoseconds
static cl_int launches;

static bool is_quick(const char *name, cl_uint dimensions, const size_t *group) {
    g_autofree char *word = dimensions == 1 ? g_strdup_printf("%s=%zu", name, group[0])
                                            : g_strdup_printf("%s=%zux%zu", name, group[0], group[1]);
    const char *quick = g_getenv("FAKECLOCK_QUICK");
    g_auto(GStrv) words = g_strsplit(quick ? quick : "", " ", 0);
    return g_strv_contains((const char *const *)words, word);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *size, const size_t *group,
                              cl_uint wait_count, const cl_event *waits, cl_event *event) {
    char name[256] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    launches++;
    if (g_strcmp0(name, g_getenv("FAKECLOCK_COUNT")) == 0)
        clSetKernelArg(kernel, 0, sizeof launches, &launches);
    cl_int status = REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, size, group, wait_count,
                                                 waits, event);
    if (status != CL_SUCCESS || !event) return status;
    size_t items = 1;
    for (cl_uint axis = 0; axis < dimensions; axis++) items *= size[axis];
    cl_ulong nanoseconds = (LAUNCH_NS + ITEM_NS * items) / (is_quick(name, dimensions, group) ? 4 : 1);
    if (!durations) durations = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(durations, *event, g_memdup2(&nanoseconds, sizeof nanoseconds));
    return status;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t room G_GNUC_UNUSED, void *to,
                               size_t *needed G_GNUC_UNUSED) {
    const cl_ulong *nanoseconds = g_hash_table_lookup(durations, event);
    *(cl_ulong *)to = name == CL_PROFILING_COMMAND_END ? *nanoseconds : 0;
    return CL_SUCCESS;
}
