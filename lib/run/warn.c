#include "run/warn.h"

G_GNUC_PRINTF(3, 0)
static void send_remark(Run *run, const char *severity, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *line = g_strdup_printf("runcl: %s: %s\n", severity, text);
    run_send_text(run, MESSAGE_DIAGNOSTICS, line);
}

void run_warn(Run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_remark(run, "warning", format, arguments);
    va_end(arguments);
    run->report->has_warnings = true;
}

void run_note(Run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!run->job->command.quiet) send_remark(run, "note", format, arguments);
    va_end(arguments);
}
