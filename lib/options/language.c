#include "options/language.h"

#include "base/file.h"

Language language_of(const char *path) {
    g_autofree char *extension = g_ascii_strdown(file_extension(path), -1);
    if (g_str_equal(extension, "glsl") || g_str_equal(extension, "frag")) return LANGUAGE_GLSL;
    return g_str_equal(extension, "json") ? LANGUAGE_EXPORT : LANGUAGE_OPENCL;
}
