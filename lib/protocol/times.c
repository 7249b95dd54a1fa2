#include "protocol/times.h"

#include "protocol/packing.h"

static void clear_step(void *data) {
    g_free(((TimedStep *)data)->pass_text);
}

static void make_arrays(Times *times) {
    times->steps = g_array_new(false, false, sizeof(TimedStep));
    g_array_set_clear_func(times->steps, clear_step);
    times->seconds = g_array_new(false, false, sizeof(double));
    times->buffers = g_array_new(false, false, sizeof(HashedBuffer));
}

Times *times_new(void) {
    Times *times = g_new0(Times, 1);
    make_arrays(times);
    return times;
}

void times_free(Times *times) {
    if (!times) return;
    g_array_unref(times->steps);
    g_array_unref(times->seconds);
    g_array_unref(times->buffers);
    g_free(times);
}

GByteArray *times_pack(const Times *times) {
    GByteArray *payload = g_byte_array_new();
    pack_bytes(payload, times, sizeof *times);
    pack_array(payload, times->steps);
    pack_array(payload, times->seconds);
    pack_array(payload, times->buffers);
    for (guint i = 0; i < times->steps->len; i++) pack_text(payload, times_step(times, i)->pass_text);
    return payload;
}

Times *times_unpack(const void *payload) {
    Unpacker unpacker = {payload};
    Times *times = g_new(Times, 1);
    unpack_bytes(&unpacker, times, sizeof *times);
    make_arrays(times);
    unpack_array(&unpacker, times->steps);
    unpack_array(&unpacker, times->seconds);
    unpack_array(&unpacker, times->buffers);
    for (guint i = 0; i < times->steps->len; i++)
        g_array_index(times->steps, TimedStep, i).pass_text = unpack_text(&unpacker);
    return times;
}
