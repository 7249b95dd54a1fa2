#include "options/devices.h"

#include <string.h>

const char *device_kind_name(DeviceKind kind) {
    const char *const names[] = {"cpu", "accelerator", "gpu"};
    return names[kind];
}

bool device_is_pocl(const DeviceInfo *device) {
    return g_str_has_prefix(device->platform, POCL_PLATFORM_NAME);
}

static bool is_index_list(const char *text) {
    return text && !text[strspn(text, G_CSET_DIGITS ",")];
}

bool devices_are_several(const DeviceOptions *options) {
    return g_strcmp0(options->name, "all") == 0 ||
           (is_index_list(options->name) && strchr(options->name, ','));
}

// A number that is no index may still be part of a name, as in "4090".
static bool matches(const DeviceInfo *device, size_t count, const char *word) {
    guint64 index = 0;
    if (g_ascii_string_to_unsigned(word, 10, 0, MAX(count, 99), &index, NULL))
        return index == (guint64)device->index;
    for (DeviceKind kind = DEVICE_CPU; kind <= DEVICE_GPU; kind++)
        if (g_ascii_strcasecmp(word, device_kind_name(kind)) == 0) return device->kind == kind;
    bool is_pocl = g_ascii_strcasecmp(word, "pocl") == 0 && device_is_pocl(device);
    return g_str_equal(word, "all") || is_pocl || strcasestr(device->name, word) ||
           strcasestr(device->platform, word);
}

// A card of its own beats a GPU inside the processor, whatever their counts of units.
static int best_first(const void *a, const void *b, void *devices) {
    const DeviceInfo *x = (DeviceInfo *)devices + *(const int *)a;
    const DeviceInfo *y = (DeviceInfo *)devices + *(const int *)b;
    if (device_is_too_old(x) != device_is_too_old(y)) return device_is_too_old(x) - device_is_too_old(y);
    if (x->kind != y->kind) return (int)y->kind - (int)x->kind;
    if (x->kind == DEVICE_GPU && x->shares_memory != y->shares_memory)
        return x->shares_memory - y->shares_memory;
    return x->compute_units != y->compute_units ? (int)y->compute_units - (int)x->compute_units
                                                : x->index - y->index;
}

static GArray *no_match(const DeviceOptions *options, const char *word, const DeviceInfo *devices,
                        size_t count, Error *error) {
    error_set(error, STATUS_DEVICE, "there is no device");
    if (options->name) error_append(error, " '%s'", word);
    if (options->platform >= 0) error_append(error, " on platform %d", options->platform);
    error_append(error, "; choose one with -d (see --list):");
    for (size_t i = 0; i < count; i++)
        error_append(error, "\n  %d: %s (%s, platform %d)", devices[i].index, devices[i].name,
                     device_kind_name(devices[i].kind), devices[i].platform_index);
    return NULL;
}

GArray *devices_choose(const DeviceOptions *options, const DeviceInfo *devices, size_t count, Error *error) {
    g_auto(GStrv) words =
        g_strsplit(options->name ? options->name : "all", ",", is_index_list(options->name) ? 0 : 1);
    g_autofree bool *taken = g_new0(bool, count);
    g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(int));
    for (char **word = words; *word; word++) {
        bool found = false;
        for (int i = 0; i < (int)count; i++) {
            if (!**word || !matches(&devices[i], count, *word)) continue;
            if (options->platform >= 0 && devices[i].platform_index != options->platform) continue;
            if (!taken[i]) g_array_append_val(chosen, i);
            found = taken[i] = true;
        }
        if (!found) return no_match(options, *word, devices, count, error);
    }
    g_array_sort_with_data(chosen, best_first, (void *)devices);
    if (!devices_are_several(options)) g_array_set_size(chosen, 1);
    while (g_strcmp0(options->name, "all") == 0 && chosen->len > 1 &&
           device_is_too_old(&devices[g_array_index(chosen, int, chosen->len - 1)]))
        g_array_set_size(chosen, chosen->len - 1);
    return g_steal_pointer(&chosen);
}
