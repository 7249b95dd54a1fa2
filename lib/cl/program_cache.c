#include "cl/program_cache.h"

#include "base/cache.h"
#include "base/version.h"
#include "cl/api.h"

#include <string.h>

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

Hash program_cache_key(const Device *device, const char *text, const char *options) {
    g_autoptr(GString) context = g_string_new(NULL);
    g_string_printf(context, "%s %d %zu %zu %zu\n%s\n%s\n%s\n%s\n%s\n", runcl_version, SIGNATURES_VERSION,
                    sizeof(Signature), sizeof(Argument), sizeof(Type), device->info.platform,
                    device->info.name, device->info.driver, device->info.features.text, options);
    for (size_t i = 0; i < G_N_ELEMENTS(compiler_variables); i++) {
        const char *value = g_getenv(compiler_variables[i]);
        g_string_append_printf(context, "%s\n", value ? value : "");
    }
    return hash_spans((Span[]){{context->str, context->len}, {text, strlen(text)}}, 2);
}

Program *program_cache_load(Device *device, Hash key, const char *options) {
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

void program_cache_store(const Program *program) {
    size_t bytes = 0;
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
