#include "source/predefined.h"

#include <string.h>

// By the specification of OpenCL C 1.2. Of a real number only the name matters to an #if.
static const char *const everywhere[] = {
    "CL_VERSION_1_0 100",
    "CL_VERSION_1_1 110",
    "CL_VERSION_1_2 120",
    "CHAR_BIT 8",
    "CHAR_MAX 127",
    "CHAR_MIN (-128)",
    "SCHAR_MAX 127",
    "SCHAR_MIN (-128)",
    "UCHAR_MAX 255",
    "SHRT_MAX 32767",
    "SHRT_MIN (-32768)",
    "USHRT_MAX 65535",
    "INT_MAX 2147483647",
    "INT_MIN (-2147483648)",
    "UINT_MAX 0xffffffff",
    "LONG_MAX 0x7fffffffffffffff",
    "LONG_MIN (-0x7fffffffffffffff - 1)",
    "ULONG_MAX 0xffffffffffffffff",
    "FLT_DIG 6",
    "FLT_MANT_DIG 24",
    "FLT_RADIX 2",
    "FLT_MAX",
    "FLT_MIN",
    "FLT_EPSILON",
    "MAXFLOAT",
    "HUGE_VALF",
    "INFINITY",
    "NAN",
    "M_E_F",
    "M_PI_F",
    "M_PI_2_F",
    "M_PI_4_F",
    "M_1_PI_F",
    "M_SQRT2_F",
    "__LINE__ 1",
    "__FILE__",
};

// On nearly all devices, and often tested before a source defines them itself.
static const char *const usual[] = {"NULL 0", "M_E",     "M_PI",    "M_PI_2",  "M_PI_4",
                                    "M_1_PI", "M_SQRT2", "DBL_MAX", "DBL_MIN", "DBL_EPSILON"};

static const char *const likely[] = {
    "__OPENCL_VERSION__ 300",
    "__OPENCL_C_VERSION__ 120",
    "CL_VERSION_2_0 200",
    "CL_VERSION_3_0 300",
    "__ENDIAN_LITTLE__ 1",
    "__IMAGE_SUPPORT__ 1",
    "__clang__ 1",
    "__has_include(name) 0",
    "cl_khr_fp64 1",
    "cl_khr_byte_addressable_store 1",
    "cl_khr_global_int32_base_atomics 1",
    "cl_khr_global_int32_extended_atomics 1",
    "cl_khr_local_int32_base_atomics 1",
    "cl_khr_local_int32_extended_atomics 1",
    "cl_khr_int64_base_atomics 1",
    "cl_khr_int64_extended_atomics 1",
};

static void add_for_option(Macros *macros, const char *option) {
    if (g_str_equal(option, "-cl-fast-relaxed-math")) macros_define(macros, "__FAST_RELAXED_MATH__ 1");
    const char prefix[] = "-cl-std=CL";
    if (!g_str_has_prefix(option, prefix)) return;
    double version = g_ascii_strtod(option + strlen(prefix), NULL);
    g_autofree char *definition = g_strdup_printf("__OPENCL_C_VERSION__ %.0f", version * 100);
    macros_define(macros, definition)->is_unsure = version == 0;
}

void predefined_add(Macros *macros, const GPtrArray *compiler_options) {
    for (size_t i = 0; i < G_N_ELEMENTS(everywhere); i++) macros_define(macros, everywhere[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) macros_define(macros, usual[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(likely); i++) macros_define(macros, likely[i])->is_unsure = true;
    // These are surely not defined, unless an option says so.
    macros_entry(macros, token_first("__FAST_RELAXED_MATH__"));
    macros_entry(macros, token_first("__cplusplus"));
    for (guint i = 0; i < compiler_options->len; i++) add_for_option(macros, compiler_options->pdata[i]);
}

bool predefined_may_include(Token name) {
    return token_has_prefix(name, "__") || token_has_prefix(name, "cl_") || token_has_prefix(name, "CL_");
}

bool predefined_is_everywhere(Token name) {
    return token_is(name, "__OPENCL_VERSION__") || token_is(name, "__OPENCL_C_VERSION__");
}

void predefined_for_glsl(GPtrArray *defines) {
    static const char *const macros[] = {"GL_ES=1", "GL_FRAGMENT_PRECISION_HIGH=1", "__VERSION__=300",
                                         "HW_PERFORMANCE=1"};
    for (size_t i = 0; i < G_N_ELEMENTS(macros); i++) g_ptr_array_add(defines, g_strdup(macros[i]));
}
