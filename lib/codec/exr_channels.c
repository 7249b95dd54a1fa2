// A channel's name up to its last dot is its layer. Blender's layers are VIEW_LAYER.PASS.
#include "codec/exr_channels.h"

#include <string.h>

#define MAX_NAMES_LISTED 12
#define BLENDER_PICTURE "Combined." // the pass that holds the finished picture

typedef struct {
    const exr_attr_chlist_t *list; // of the whole part
    char *prefix;                  // with its dot; empty for the channels outside any layer
    ExrChannels channels;          // with a count of 0 if they make no picture
    bool is_colour;
} Layer;

static int find_channel(const Layer *layer, const char *name) {
    g_autofree char *full_name = g_strconcat(layer->prefix, name, NULL);
    for (int i = 0; i < layer->list->num_channels; i++)
        if (g_str_equal(layer->list->entries[i].name.str, full_name)) return i;
    return -1;
}

// Takes the channels with these names if all are there, and the optional one if it is too.
static bool take_channels(Layer *layer, const char *const *names, const char *optional) {
    ExrChannels found = {.part = layer->channels.part};
    for (; *names; names++) {
        const int index = find_channel(layer, *names);
        if (index < 0) return false;
        found.indices[found.count++] = index;
    }
    const int index = find_channel(layer, optional);
    if (index >= 0) found.indices[found.count++] = index;
    layer->channels = found;
    return true;
}

static void find_picture(Layer *layer) {
    layer->is_colour = take_channels(layer, (const char *[]){"R", "G", "B", NULL}, "A") ||
                       take_channels(layer, (const char *[]){"red", "green", "blue", NULL}, "alpha");
    if (layer->is_colour || take_channels(layer, (const char *[]){"X", "Y", "Z", NULL}, "W")) return;
    // Beside X or the chroma channel RY, Y is only a part of the data.
    if (find_channel(layer, "X") < 0 && find_channel(layer, "RY") < 0)
        take_channels(layer, (const char *[]){"Y", NULL}, "A");
}

static void clear_layer(void *layer) {
    g_free(((Layer *)layer)->prefix);
}

static void add_layers(const exr_attr_chlist_t *list, int part, GArray *layers) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < list->num_channels; i++) {
        const char *name = list->entries[i].name.str;
        const char *dot = strrchr(name, '.');
        g_autofree char *prefix = g_strndup(name, dot ? (size_t)(dot + 1 - name) : 0);
        if (g_hash_table_contains(seen, prefix)) continue;
        g_hash_table_add(seen, prefix);
        Layer layer = {.list = list, .prefix = g_steal_pointer(&prefix), .channels.part = part};
        if (list->num_channels == 1)
            layer.channels.count = 1; // a depth map, say
        else
            find_picture(&layer);
        g_array_append_val(layers, layer);
    }
}

// What a viewer shows that knows neither parts nor layers.
static bool is_main(const Layer *layer) {
    return layer->channels.part == 0 && layer->channels.count > 0 &&
           (!*layer->prefix || layer->list->num_channels == 1);
}

static bool is_blender_picture(const Layer *layer) {
    return layer->is_colour && (g_str_equal(layer->prefix, BLENDER_PICTURE) ||
                                g_str_has_suffix(layer->prefix, "." BLENDER_PICTURE));
}

static bool is_colour(const Layer *layer) {
    return layer->is_colour;
}

// NULL unless exactly one layer passes the test.
static const Layer *only_layer(const GArray *layers, bool (*test)(const Layer *)) {
    const Layer *found = NULL;
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = &g_array_index(layers, Layer, i);
        if (!test(layer)) continue;
        if (found) return NULL;
        found = layer;
    }
    return found;
}

static void list_name(Error *error, guint index, const char *name) {
    g_autofree char *printable = g_strescape(name, NULL);
    if (index < MAX_NAMES_LISTED) error_append(error, "%s %s", index ? "," : "", printable);
    if (index == MAX_NAMES_LISTED) error_append(error, " and more");
}

static bool refuse_layers(const GArray *layers, Error *error) {
    error_set(error, STATUS_USAGE,
              "this EXR file has %u layers, and none is clearly the picture:", layers->len);
    for (guint i = 0; i < layers->len; i++) {
        const char *prefix = g_array_index(layers, Layer, i).prefix;
        g_autofree char *name = *prefix ? g_strndup(prefix, strlen(prefix) - 1) : g_strdup("(unnamed)");
        list_name(error, i, name);
    }
    error_append(error, "; save the one that you want as a file of its own");
    return false;
}

static bool refuse_channels(const exr_attr_chlist_t *list, Error *error) {
    error_set(error, STATUS_USAGE, "this EXR file has the channels");
    for (int i = 0; i < list->num_channels; i++) list_name(error, (guint)i, list->entries[i].name.str);
    error_append(error, "; save it as R, G and B, or Y, at full resolution");
    return false;
}

static bool has_full_resolution(const exr_attr_chlist_t *list) {
    for (int i = 0; i < list->num_channels; i++)
        if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1) return false;
    return true;
}

bool exr_choose_channels(exr_const_context_t context, ExrChannels *chosen, Error *error) {
    g_autoptr(GArray) layers = g_array_new(false, false, sizeof(Layer));
    g_array_set_clear_func(layers, clear_layer);
    const exr_attr_chlist_t *list = NULL;
    for (int part = 0; exr_get_channels(context, part, &list) == EXR_ERR_SUCCESS; part++)
        add_layers(list, part, layers);
    if (layers->len == 0) return fail(error, STATUS_USAGE, "this EXR file has no channels; export it again");

    const Layer *layer = only_layer(layers, is_main);
    if (!layer) layer = only_layer(layers, is_blender_picture);
    if (!layer) layer = only_layer(layers, is_colour);
    if (!layer && layers->len > 1) return refuse_layers(layers, error);
    if (!layer) layer = &g_array_index(layers, Layer, 0);
    if (layer->channels.count == 0 || !has_full_resolution(layer->list))
        return refuse_channels(layer->list, error);
    *chosen = layer->channels;
    chosen->has_halves = true;
    for (int c = 0; c < chosen->count; c++) {
        exr_pixel_type_t type = layer->list->entries[chosen->indices[c]].pixel_type;
        chosen->has_integers |= type == EXR_PIXEL_UINT;
        chosen->has_halves &= type == EXR_PIXEL_HALF;
    }
    return true;
}
