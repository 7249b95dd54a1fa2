#include "source/program_text.h"

#include "base/embedded.h"
#include "source/lexer.h"

#include <string.h>

ProgramText program_text(const PictureOptions *options, const Source *source, bool on_gpu, const char *before,
                         const char *after) {
    GString *text = g_string_new(before);
    GString *flags = g_string_new("-cl-kernel-arg-info");
    // A shader's macros have been expanded, and its maths is fast anyway. Graphics cards flush tiny numbers.
    if (options->is_shader) g_string_append(flags, " -w -cl-denorms-are-zero");
    if (options->fast_math && !options->is_shader) {
        g_string_append(text, embedded_text("kernels/fast_math.h"));
        g_string_append(flags, on_gpu ? " -cl-mad-enable -DRUNCL_NATIVE_MATH" : " -cl-mad-enable");
    }
    for (guint i = 0; !options->is_shader && i < options->defines->len; i++) {
        const char *definition = options->defines->pdata[i];
        int head = (int)strcspn(definition, "=");
        g_string_append_printf(text, "#undef %.*s\n#define %.*s %s\n", (int)strcspn(definition, "=("),
                               definition, head, definition, definition[head] ? definition + head + 1 : "1");
    }
    for (guint i = 0; i < options->compiler_options->len; i++)
        g_string_append_printf(flags, " %s", (char *)options->compiler_options->pdata[i]);
    int lines = 0;
    for (const char *at = text->str; (at = strchr(at, '\n')); at++) lines++;
    g_string_append(text, source->text->str);
    if (source->appendix) g_string_append(text, source->appendix);
    if (after) g_string_append(text, after);
    text_blank_no_break_spaces(text->str);
    return (ProgramText){g_string_free(text, false), g_string_free(flags, false), lines};
}

void program_text_clear(ProgramText *program) {
    g_clear_pointer(&program->text, g_free);
    g_clear_pointer(&program->options, g_free);
}
