// How every layer reports failure: return false (or NULL) and fill an Error. Only app/ prints it.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The values are the exit codes.
typedef enum {
    STATUS_OK = 0,
    STATUS_FAULT_FOUND = 1,
    STATUS_USAGE = 2,
    STATUS_BUILD = 3,
    STATUS_DEVICE = 4,
    STATUS_OUTPUT = 5,
    STATUS_TIMEOUT = 124,
    STATUS_INTERRUPTED = 130,
} Status;

// Holds no pointer, so it needs no clean-up and can cross from the worker to its supervisor.
typedef struct {
    Status status;
    char message[4092]; // "file: cause; cure", with no program name and no final newline
} Error;

void error_set(Error *error, Status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Puts the formatted text and ": " in front of the message.
void error_prefix(Error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds the formatted text to the end of the message.
void error_append(Error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Lets static analysis see the result through the macros below.
static inline bool error_false(void) {
    return false;
}

// For `return fail(error, STATUS_USAGE, "...")` and `return fail_in(error, "%s", path)`.
#define fail(...) (error_set(__VA_ARGS__), error_false())
#define fail_in(...) (error_prefix(__VA_ARGS__), error_false())
