#include "base/error.h"

#include <stdarg.h>
#include <string.h>

void error_set(Error *error, Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *prefix = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *cause = g_strdup(error->message);
    g_snprintf(error->message, sizeof error->message, "%s: %s", prefix, cause);
}

void error_append(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t used = strlen(error->message);
    g_vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}
