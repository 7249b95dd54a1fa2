#include "shader/arguments.h"

// Words and macros of OpenCL C that GLSL leaves free, and the arguments that tell a tab its size.
static const char taken[] =
    "^(kernel|global|local|constant|private|generic|pipe|restrict|signed|auto|register|typeof|event_t|size_t|"
    "(read|write)_(only|write)|get_global_id|(u?(char|short|int|long)|float|double|half)(2|3|4|8|16)?|"
    "(rc|RC|_|M|FLT|DBL|CL|CLK|cl)_.*|U?(CHAR|SHRT|INT|LONG)_(MAX|MIN)|INFINITY|NAN|NULL|MAXFLOAT|HUGE_VALF?|"
    "(out|[A-D]|cube|sound)_(width|height))$";

Arguments arguments_new(void) {
    return (Arguments){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free), NULL};
}

void arguments_clear(Arguments *arguments) {
    g_ptr_array_unref(arguments->names);
    g_ptr_array_unref(arguments->types);
    g_free(arguments->clash);
}

static bool is_scalar(const char *type) {
    return g_ascii_isalpha(type[strlen(type) - 1]);
}

void arguments_add(Arguments *arguments, const char *type, const char *name) {
    guint index = 0;
    if (!g_ptr_array_find_with_equal_func(arguments->names, name, g_str_equal, &index)) {
        g_ptr_array_add(arguments->names, g_strdup(name));
        g_ptr_array_add(arguments->types, g_strdup(type));
        return;
    }
    const char *known = arguments->types->pdata[index];
    bool converts = g_str_equal(known, type) || (is_scalar(known) && is_scalar(type));
    if (!converts && !arguments->clash) arguments->clash = g_strdup(name);
}

void arguments_declare(const Arguments *arguments, const char *prefix, GString *text) {
    for (guint i = 0; i < arguments->names->len; i++)
        g_string_append_printf(text, "%s%s %s%s", i ? ", " : "", (char *)arguments->types->pdata[i], prefix,
                               (char *)arguments->names->pdata[i]);
}

void arguments_pass(const Arguments *arguments, GString *text) {
    for (guint i = 0; i < arguments->names->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (char *)arguments->names->pdata[i]);
}

static bool refuse(const char *name, Error *error) {
    return fail(error, STATUS_BUILD, "the uniform '%.100s' has a name that OpenCL or runcl uses; rename it",
                name);
}

bool arguments_check_name(const char *name, Error *error) {
    return !g_regex_match_simple(taken, name, G_REGEX_RAW, 0) || refuse(name, error);
}

bool arguments_check(const Arguments *arguments, Error *error) {
    return !arguments->clash || refuse(arguments->clash, error);
}
