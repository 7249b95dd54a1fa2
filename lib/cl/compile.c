#include "cl/compile.h"

#include "cl/api.h"
#include "cl/kernel.h"
#include "cl/pocl.h"
#include "cl/program_cache.h"
#include "cl/reflect.h"
#include "plan/type_query.h"

#define MAX_KEPT_PROGRAMS 12
#define OWN_OPTIONS "-w"

// Makes PoCL finish compiling now, which it otherwise leaves to the first launch.
static void finish_compiling(const Program *program) {
    clGetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof(size_t), &(size_t){0}, NULL);
}

static char *build_log(const Device *device, cl_program handle) {
    size_t bytes = 0;
    if (clGetProgramBuildInfo(handle, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes) != CL_SUCCESS)
        return g_strdup("");
    char *log = g_malloc0(bytes + 1);
    if (clGetProgramBuildInfo(handle, device->id, CL_PROGRAM_BUILD_LOG, bytes, log, NULL) != CL_SUCCESS)
        *log = 0;
    return log;
}

static bool settle_types(Device *device, ProgramSource source, Signatures *signatures, Error *error);

static Program *compile(Device *device, ProgramSource source, char **log, Error *error) {
    g_autoptr(Program) program = program_new();
    cl_int status = CL_SUCCESS;
    program->handle = clCreateProgramWithSource(device->context, 1, &source.text, NULL, &status);
    if (!cl_check(status, error, "hand the source to the driver")) return NULL;
    status = clBuildProgram(program->handle, 1, &device->id, source.options, NULL, NULL);
    program->log = build_log(device, program->handle);
    if (!cl_check(status, error, "build the program")) {
        cl_platform_id platform = NULL;
        clGetDeviceInfo(device->id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
        if (!pocl_check_cache(platform, error)) return NULL;
        // NVIDIA's assembler reports a missing function as an invalid binary.
        if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS ||
            status == CL_INVALID_BINARY)
            error->status = STATUS_BUILD;
        if (log) *log = g_steal_pointer(&program->log);
        return NULL;
    }
    if (!source.outline) return g_steal_pointer(&program);
    if (!reflect_signatures(program->handle, &program->signatures, error) ||
        !settle_types(device, source, &program->signatures, error))
        return NULL;
    return g_steal_pointer(&program);
}

// It is kept and cached like any program, so that an edit which leaves the types alone does not compile it
// again.
static Program *build_query(Device *device, ProgramSource source, const TypeQuery *query, Error *error) {
    g_autofree char *options = g_strconcat(source.options, " -w", NULL);
    g_autofree char *text = type_query_program(query);
    Program *program = program_build(device, (ProgramSource){.text = text, .options = options}, NULL, error);
    if (program || error->status != STATUS_BUILD) return program;
    // The declarations lack something.
    g_autofree char *whole = type_query_program_after(query, source.text);
    return program_build(device, (ProgramSource){.text = whole, .options = options}, NULL, error);
}

// If the query does not compile the types stay unknown, and binding says so for those that are needed.
static bool settle_types(Device *device, ProgramSource source, Signatures *signatures, Error *error) {
    g_autoptr(Outline) corrected = NULL;
    if (signatures->mispredicted->len > 0) {
        corrected = outline_new(source.source, signatures->mispredicted, error);
        if (!corrected) return false;
    }
    g_autoptr(TypeQuery) query = type_query_new(signatures, corrected ? corrected : source.outline);
    if (!query) return true;
    Program *program = build_query(device, source, query, error);
    if (!program) return error->status == STATUS_BUILD;
    size_t bytes = type_query_answer_count(query) * sizeof(uint64_t);
    g_autofree uint64_t *answers = g_malloc(bytes);
    g_autoptr(Memory) memory = buffer_new(device, bytes, error);
    g_autoptr(Kernel) kernel = memory ? kernel_new(device, program, TYPE_QUERY_KERNEL, error) : NULL;
    if (!kernel || !kernel_set_memory(kernel, 0, memory, error) || !kernel_run(kernel, 1, error) ||
        !memory_read(memory, answers, bytes, error))
        return false;
    type_query_apply(query, answers, signatures);
    return true;
}

static Program *take_kept(Device *device, Hash key) {
    for (guint i = 0; i < device->programs->len; i++)
        if (g_str_equal(((Program *)device->programs->pdata[i])->key.text, key.text))
            return g_ptr_array_steal_index(device->programs, i);
    return NULL;
}

// Safe on any thread for a source without an outline.
static Program *load_or_compile(Device *device, ProgramSource source, Hash key, char **log, Error *error) {
    Program *program = device->uses_cache ? program_cache_load(device, key, source.options) : NULL;
    if (!program) {
        program = compile(device, source, log, error);
        if (!program) return NULL;
        program->is_new = true;
        program->is_unsaved = device->uses_cache;
        if (device->finishes_builds) finish_compiling(program);
    }
    program->key = key;
    return program;
}

// If its build has failed, whoever needs the program builds it again and gets the error.
static void join_builder(Device *device) {
    Program *program = device->builder ? g_thread_join(g_steal_pointer(&device->builder)) : NULL;
    if (program) g_ptr_array_add(device->programs, program);
}

Program *program_build(Device *device, ProgramSource source, char **log, Error *error) {
    Hash key = program_cache_key(device, source.text, source.options);
    if (g_str_equal(key.text, device->builder_key.text)) join_builder(device);
    Program *program = take_kept(device, key);
    if (!program) program = load_or_compile(device, source, key, log, error);
    if (program) g_ptr_array_add(device->programs, program);
    return program;
}

typedef struct {
    Device *device;
    char *text;
} BuildAhead;

static void *build_ahead(void *data) {
    g_autofree BuildAhead *job = data;
    g_autofree char *text = job->text;
    Program *program = load_or_compile(job->device, (ProgramSource){.text = text, .options = OWN_OPTIONS},
                                       job->device->builder_key, NULL, &(Error){0});
    job->device->builder_is_done = true;
    return program;
}

void program_build_own_ahead(Device *device, const char *text) {
    // Oclgrind crashes on any thread but the one that made the context.
    if (device->builder || device->traits.is_simulator) return;
    device->builder_key = program_cache_key(device, text, OWN_OPTIONS);
    device->builder_is_done = false;
    Program *kept = take_kept(device, device->builder_key);
    if (kept)
        g_ptr_array_add(device->programs, kept);
    else
        device->builder = g_thread_new("build", build_ahead,
                                       g_memdup2(&(BuildAhead){device, g_strdup(text)}, sizeof(BuildAhead)));
}

Program *program_build_own(Device *device, const char *name, const char *text, Error *error) {
    g_autofree char *log = NULL;
    Program *program =
        program_build(device, (ProgramSource){.text = text, .options = OWN_OPTIONS}, &log, error);
    if (!program && log)
        error_set(error, STATUS_DEVICE,
                  "%s cannot build runcl's own %s kernel; choose another device with -d\n%s",
                  device->info.name, name, log);
    return program;
}

void programs_tidy(Device *device) {
    // A job that has failed must not wait for a program that it never needed.
    if (device->builder_is_done) join_builder(device);
    for (guint i = 0; i < device->programs->len; i++) {
        Program *program = device->programs->pdata[i];
        if (program->is_unsaved) program_cache_store(program);
        program->is_unsaved = false;
        program->is_new = false;
    }
    if (device->programs->len > MAX_KEPT_PROGRAMS)
        g_ptr_array_remove_range(device->programs, 0, device->programs->len - MAX_KEPT_PROGRAMS);
}
