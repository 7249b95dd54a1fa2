#include "cl/scratch.h"

#include "cl/api.h"

#define MAX_IDLE 24
#define KEPT_BYTES ((size_t)400 << 20)

static size_t idle_bytes(const Device *device, guint index) {
    return memory_bytes(device->idle_scratch->pdata[index]);
}

Scratch *scratch_take(Device *device, size_t bytes, Error *error) {
    guint count = device->idle_scratch->len;
    guint best = count;
    for (guint i = 0; i < count; i++)
        if (idle_bytes(device, i) >= bytes &&
            (best == count || idle_bytes(device, i) < idle_bytes(device, best)))
            best = i;
    // A much larger one would be missed by the next caller.
    if (best < count && idle_bytes(device, best) / 2 <= bytes)
        return g_ptr_array_steal_index(device->idle_scratch, best);
    return buffer_from(device, NULL, bytes, false, error);
}

void scratch_give_back(Scratch *scratch) {
    if (!scratch) return;
    GPtrArray *idle = scratch->device->idle_scratch;
    g_ptr_array_add(idle, scratch);
    if (idle->len > MAX_IDLE) g_ptr_array_remove_index(idle, 0);
}

void scratch_tidy(Device *device) {
    size_t kept = 0;
    for (guint i = device->idle_scratch->len; i-- > 0;) {
        if (kept + idle_bytes(device, i) <= KEPT_BYTES)
            kept += idle_bytes(device, i);
        else
            g_ptr_array_remove_index(device->idle_scratch, i);
    }
}

void scratch_free(void *data) {
    memory_free(data);
}
