#include "engine/input_data.h"

void input_warn(Input *input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *before = input->warning;
    input->warning = before ? g_strconcat(before, "\n", line, NULL) : g_steal_pointer(&line);
}
