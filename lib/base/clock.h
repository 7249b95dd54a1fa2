#pragma once

#include <glib.h>

// Monotonic, and comparable between processes on one machine.
static inline double clock_seconds(void) {
    return (double)g_get_monotonic_time() * 1e-6;
}
