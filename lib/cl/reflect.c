#include "cl/reflect.h"

#include "base/tiles.h"
#include "source/regions.h"

#include <string.h>

static ArgumentKind kind_of(const char *type, cl_kernel_arg_address_qualifier space,
                            cl_kernel_arg_access_qualifier access) {
    if (g_str_equal(type, "sampler_t")) return ARGUMENT_SAMPLER;
    if (g_str_equal(type, "image3d_t")) return ARGUMENT_IMAGE_3D;
    if (g_str_equal(type, "image2d_t")) return ARGUMENT_IMAGE_2D;
    if (g_regex_match_simple("^image[123]d_\\w*t$", type, 0, 0)) return ARGUMENT_UNSUPPORTED;
    if (access != CL_KERNEL_ARG_ACCESS_NONE && !strchr(type, '*') && space == CL_KERNEL_ARG_ADDRESS_GLOBAL)
        return ARGUMENT_UNSUPPORTED; // an image under a typedef, which PoCL reads as garbage
    switch (space) {
    case CL_KERNEL_ARG_ADDRESS_GLOBAL: return ARGUMENT_GLOBAL;
    case CL_KERNEL_ARG_ADDRESS_CONSTANT: return ARGUMENT_CONSTANT;
    case CL_KERNEL_ARG_ADDRESS_LOCAL: return ARGUMENT_LOCAL;
    default: return ARGUMENT_VALUE;
    }
}

static bool reflect_argument(cl_kernel kernel, cl_uint index, Argument *argument, Error *error) {
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_access_qualifier access = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    cl_int status = clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, NAME_BYTES, argument->name, NULL);
    if (status == CL_SUCCESS)
        status =
            clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, NAME_BYTES, argument->type_name, NULL);
    if (status == CL_INVALID_VALUE)
        return fail(error, STATUS_USAGE,
                    "the name or type of argument %u is over %d letters long; shorten it", index + 1,
                    NAME_BYTES - 1);
    if (status == CL_SUCCESS)
        status =
            clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    if (status == CL_SUCCESS)
        status =
            clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL);
    if (status == CL_SUCCESS)
        status = clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers,
                                    &qualifiers, NULL);
    if (!cl_check(status, error, "ask about argument %u", index + 1)) return false;
    argument->kind = kind_of(argument->type_name, space, access);
    bool is_image = argument_is_image(argument);
    argument->readable = !is_image || access != CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
    argument->writable =
        is_image ? access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY || access == CL_KERNEL_ARG_ACCESS_READ_WRITE
                 : argument->kind == ARGUMENT_GLOBAL && !(qualifiers & CL_KERNEL_ARG_TYPE_CONST);
    return true;
}

static bool reflect_regions(cl_kernel kernel, cl_uint count, Signatures *signatures, Error *error) {
    for (cl_uint i = 0; i < count; i++) {
        Argument argument = {0};
        if (!reflect_argument(kernel, i, &argument, error)) return false;
        guint region = region_of_argument(argument.name);
        if (region > 0) g_array_append_val(signatures->mispredicted, region);
    }
    return true;
}

// The names of kernels with lanes are only gathered, without their prefix.
static bool reflect_kernel(cl_kernel kernel, Signatures *signatures, GHashTable *with_lanes, Error *error) {
    Signature signature = {.first_argument = (int)signatures->arguments->len};
    cl_uint count = 0;
    if (!cl_check(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, NAME_BYTES, signature.symbol, NULL), error,
                  "ask for a kernel's name, of at most %d letters", NAME_BYTES - 1) ||
        !cl_check(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL), error,
                  "count a kernel's arguments"))
        return false;
    // PoCL renames all that is called like a built-in function: kernels such as "step", arguments such as
    // "length".
    const char renamed[] = "_cl_";
    g_strlcpy(signature.name,
              signature.symbol + (g_str_has_prefix(signature.symbol, renamed) ? strlen(renamed) : 0),
              NAME_BYTES);
    signature.argument_count = (int)count;
    if (g_str_has_prefix(signature.name, REGIONS_KERNEL))
        return reflect_regions(kernel, count, signatures, error);
    if (g_str_has_prefix(signature.name, LANES_KERNEL_PREFIX)) {
        g_hash_table_add(with_lanes, g_strdup(signature.name + strlen(LANES_KERNEL_PREFIX)));
        return true;
    }
    g_array_append_val(signatures->kernels, signature);
    for (cl_uint i = 0; i < count; i++) {
        Argument argument = {0};
        if (!reflect_argument(kernel, i, &argument, error))
            return fail_in(error, "kernel %s", signature.name);
        if (g_str_has_prefix(argument.name, renamed))
            memmove(argument.name, argument.name + strlen(renamed), NAME_BYTES - strlen(renamed));
        g_array_append_val(signatures->arguments, argument);
    }
    return true;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Signature *)a)->name, ((const Signature *)b)->name);
}

bool reflect_signatures(cl_program program, Signatures *signatures, Error *error) {
    size_t count = 0;
    if (!cl_check(clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL), error,
                  "count the kernels"))
        return false;
    if (count == 0) return true;
    g_autofree cl_kernel *kernels = g_new0(cl_kernel, count);
    g_autoptr(GHashTable) with_lanes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool ok =
        cl_check(clCreateKernelsInProgram(program, (cl_uint)count, kernels, NULL), error, "list the kernels");
    for (size_t i = 0; i < count && kernels[i]; i++) {
        ok = ok && reflect_kernel(kernels[i], signatures, with_lanes, error);
        clReleaseKernel(kernels[i]);
    }
    for (guint i = 0; i < signatures->kernels->len; i++) {
        Signature *signature = &g_array_index(signatures->kernels, Signature, i);
        signature->has_lanes = g_hash_table_contains(with_lanes, signature->name);
    }
    g_array_sort(signatures->kernels, by_name);
    return ok;
}
