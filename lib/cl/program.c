#include "cl/program.h"

#include "base/cache.h"
#include "base/embedded.h"
#include "base/version.h"
#include "cl/api.h"
#include "cl/kernel.h"
#include "cl/pocl.h"
#include "cl/reflect.h"
#include "plan/type_query.h"

#include <string.h>

#define MAX_KEPT_PROGRAMS 12
#define ENTRY_FORMAT "(ayayayayayay)" // the binary, the log, and the four arrays of Signatures
#define ENTRY_PARTS 6

// Those that change the compiled code. Others, such as POCL_CACHE_DIR, must not cost a build.
static const char *const compiler_variables[] = {"POCL_EXTRA_BUILD_FLAGS", "POCL_FORCE_PARALLEL_OUTER_LOOP",
                                                 "POCL_WORK_GROUP_METHOD", "POCL_WORK_GROUP_SPECIALIZATION",
                                                 "POCL_KERNELLIB_NAME",    "POCL_LLVM_CPU_NAME",
                                                 "AMD_OCL_BUILD_OPTIONS",  "AMD_OCL_BUILD_OPTIONS_APPEND",
                                                 "AMD_OCL_LINK_OPTIONS",   "AMD_OCL_LINK_OPTIONS_APPEND",
                                                 "RUSTICL_FEATURES",       "RUSTICL_CL_VERSION",
                                                 "RUSTICL_DEVICE_TYPE",    "CL_CONFIG_CPU_TARGET_ARCH"};

static Hash key_of(const Device *device, ProgramSource source) {
    g_autoptr(GString) context = g_string_new(NULL);
    g_string_printf(context, "%s %d %zu %zu %zu\n%s\n%s\n%s\n%s\n%s\n", runcl_version, SIGNATURES_VERSION,
                    sizeof(Signature), sizeof(Argument), sizeof(Type), device->info.platform,
                    device->info.name, device->info.driver, device->info.features.text, source.options);
    for (size_t i = 0; i < G_N_ELEMENTS(compiler_variables); i++) {
        const char *value = g_getenv(compiler_variables[i]);
        g_string_append_printf(context, "%s\n", value ? value : "");
    }
    return hash_spans((Span[]){{context->str, context->len}, {source.text, strlen(source.text)}}, 2);
}

static void clear_program(void *data) {
    Program *program = data;
    if (program->handle) clReleaseProgram(program->handle);
    signatures_clear(&program->signatures);
    g_free(program->log);
}

Program *program_ref(Program *program) {
    return g_rc_box_acquire(program);
}

void program_unref(Program *program) {
    if (program) g_rc_box_release_full(program, clear_program);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_unref)

static Program *program_new(void) {
    Program *program = g_rc_box_new0(Program);
    program->signatures = signatures_new();
    return program;
}

static Program *load_cached(Device *device, Hash key, const char *options) {
    g_autoptr(GBytes) content = cache_load(key);
    if (!content) return NULL;
    g_autoptr(GVariant) entry = g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_FORMAT), content, false);
    Span parts[ENTRY_PARTS];
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(GVariant) part = g_variant_get_child_value(entry, i);
        parts[i] = (Span){g_variant_get_data(part), g_variant_get_size(part)};
    }
    g_autoptr(Program) program = program_new();
    program->log = g_strndup(parts[1].bytes ? parts[1].data : "", parts[1].bytes);
    GArray *arrays[] = {program->signatures.kernels, program->signatures.arguments, program->signatures.types,
                        program->signatures.mispredicted};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_append_vals(g_array_set_size(arrays[i], 0), parts[i + 2].data,
                            (guint)(parts[i + 2].bytes / g_array_get_element_size(arrays[i])));
    cl_int status = CL_SUCCESS;
    const unsigned char *binary = parts[0].data;
    program->handle =
        clCreateProgramWithBinary(device->context, 1, &device->id, &parts[0].bytes, &binary, NULL, &status);
    if (status == CL_SUCCESS) status = clBuildProgram(program->handle, 1, &device->id, options, NULL, NULL);
    return status == CL_SUCCESS ? g_steal_pointer(&program) : NULL;
}

static GVariant *byte_array(const void *data, size_t bytes) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, bytes, 1);
}

// Makes PoCL finish compiling now, which it otherwise leaves to the first launch.
static void finish_compiling(const Program *program) {
    clGetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof(size_t), &(size_t){0}, NULL);
}

static void program_save(Program *program) {
    size_t bytes = 0;
    if (!program->unsaved) return;
    program->unsaved = false;
    if (clGetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes, NULL) !=
            CL_SUCCESS ||
        !bytes)
        return;
    g_autofree unsigned char *binary = g_malloc(bytes);
    if (clGetProgramInfo(program->handle, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) != CL_SUCCESS)
        return;
    GVariant *parts[ENTRY_PARTS] = {byte_array(binary, bytes),
                                    byte_array(program->log, strlen(program->log))};
    GArray *arrays[] = {program->signatures.kernels, program->signatures.arguments, program->signatures.types,
                        program->signatures.mispredicted};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        parts[i + 2] =
            byte_array(arrays[i]->data, (size_t)arrays[i]->len * g_array_get_element_size(arrays[i]));
    g_autoptr(GVariant) entry = g_variant_new_tuple(parts, G_N_ELEMENTS(parts));
    cache_store(program->key, (Span){g_variant_get_data(entry), g_variant_get_size(entry)});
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

Program *program_build(Device *device, ProgramSource source, char **log, Error *error) {
    Hash key = key_of(device, source);
    Program *program = take_kept(device, key);
    if (!program && device->uses_cache) program = load_cached(device, key, source.options);
    if (!program) {
        program = compile(device, source, log, error);
        if (!program) return NULL;
        program->is_new = true;
        program->unsaved = device->uses_cache;
        if (device->finishes_builds) finish_compiling(program);
    }
    program->key = key;
    g_ptr_array_add(device->programs, program);
    return program;
}

Program *program_build_own(Device *device, const char *name, const char *definitions, Error *error) {
    g_autofree char *file = g_strdup_printf("kernels/host/%s.cl", name);
    g_autofree char *text = g_strconcat(definitions, embedded_text("kernels/host/common.h"),
                                        embedded_text("kernels/host/tone.h"), embedded_text(file), NULL);
    g_autofree char *log = NULL;
    Program *program = program_build(device, (ProgramSource){.text = text, .options = "-w"}, &log, error);
    if (!program && log)
        error_set(error, STATUS_DEVICE,
                  "%s cannot build runcl's own %s kernel; choose another device with -d\n%s",
                  device->info.name, name, log);
    return program;
}

void programs_tidy(Device *device) {
    for (guint i = 0; i < device->programs->len; i++) {
        Program *program = device->programs->pdata[i];
        program_save(program);
        program->is_new = false;
    }
    if (device->programs->len > MAX_KEPT_PROGRAMS)
        g_ptr_array_remove_range(device->programs, 0, device->programs->len - MAX_KEPT_PROGRAMS);
}
