#include "engine/retained.h"

#include "engine/given.h"
#include "engine/ranges.h"

#include <string.h>

void retained_keep(RetainedBuffers *retained, const Renderer *renderer) {
    retained_clear(retained);
    *retained =
        (RetainedBuffers){g_ptr_array_ref(renderer->stores), !renderer->sample_incomplete, renderer->next};
}

void retained_clear(RetainedBuffers *retained) {
    g_clear_pointer(&retained->stores, g_ptr_array_unref);
    retained->has_state = false;
}

static Store *find_store(const RetainedBuffers *retained, const char *key) {
    for (guint i = 0; retained->stores && i < retained->stores->len; i++) {
        Store *store = retained->stores->pdata[i];
        if (g_str_equal(store->key, key)) return store;
    }
    return NULL;
}

static Store *take_store(RetainedBuffers *retained, Store *store) {
    guint index = 0;
    g_ptr_array_find(retained->stores, store, &index);
    return g_ptr_array_steal_index(retained->stores, index);
}

static char *key_of(const Resource *resource) {
    const Setting *setting = resource->setting;
    g_autofree char *json = setting && setting->json ? json_dumps(setting->json, JSON_ENCODE_ANY) : NULL;
    const char *value = setting && setting->text ? setting->text : json;
    const TextureWords words = setting ? setting->texture : (TextureWords){0};
    return g_strdup_printf("%s %s %s %d %d %d %d %d", resource->name, value ? value : "",
                           resource->pointer ? resource->pointer->type_name : "", setting && setting->linear,
                           setting ? setting->layout : 0, words.filter, words.wrap, words.vflip);
}

Store *retained_store_for(RetainedBuffers *retained, const Resource *resource) {
    g_autofree char *key = key_of(resource);
    bool is_as_read = resource->role == ROLE_INPUT && !resource->written;
    Store *store = is_as_read ? find_store(retained, key) : NULL;
    if (store) return take_store(retained, store);
    store = g_new0(Store, 1);
    store->key = g_steal_pointer(&key);
    return store;
}

Store *retained_store_for_given(const Resource *resource, const GivenPicture *given) {
    Store *store = g_new0(Store, 1);
    store->key = given->sent ? g_strconcat("given ", resource->name, NULL) : key_of(resource);
    return store;
}

// The retained store that can take the place of the resource's new one, or NULL.
static Store *find_fitting(const RetainedBuffers *retained, const Renderer *renderer,
                           const Resource *resource) {
    const Store *fresh = renderer_store(renderer, resource);
    Store *kept = find_store(retained, fresh->key);
    if (!kept || !extent_equal(kept->input.extent, fresh->input.extent)) return NULL;
    if (resource->role == ROLE_OUTPUT && kept->input.format.type != fresh->input.format.type) return NULL;
    bool has_room =
        !kept->now.buffer || memory_bytes(kept->now.buffer) == renderer_padded_bytes(renderer, resource);
    return has_room ? kept : NULL;
}

static bool is_written_buffer(const Resource *resource) {
    return resource->written && resource->role != ROLE_OUTPUT;
}

// All that kernels write goes on from where it was, or none of it does.
static bool can_go_on(const RetainedBuffers *retained, const Renderer *renderer, Moment start) {
    if (!retained->has_state || moment_is_before(start, retained->next)) return false;
    FOR_EACH_RESOURCE (resource, renderer->plan)
        if (is_written_buffer(resource) && !find_fitting(retained, renderer, resource)) return false;
    return true;
}

// The kept store gets the new picture's facts, and the device will fill it.
static void reuse_for_given(RetainedBuffers *retained, Renderer *renderer, const Resource *resource) {
    Store *kept =
        renderer->setup.given->sent && !resource->written ? find_fitting(retained, renderer, resource) : NULL;
    if (!kept) return;
    Store *fresh = renderer_store(renderer, resource);
    Input held = kept->input;
    kept->input = fresh->input;
    fresh->input = held;
    store_free(fresh);
    renderer->stores->pdata[resource->index] = take_store(retained, kept);
}

bool retained_hand_over(RetainedBuffers *retained, Renderer *renderer, Moment start, Error *error) {
    bool goes_on = can_go_on(retained, renderer, start);
    if (goes_on) renderer->next = retained->next;
    FOR_EACH_RESOURCE (resource, renderer->plan) {
        if (is_given(renderer, resource)) reuse_for_given(retained, renderer, resource);
        bool keeps_contents = goes_on && is_written_buffer(resource);
        if (resource->role == ROLE_INPUT && !keeps_contents) continue;
        Store *kept = find_fitting(retained, renderer, resource);
        if (!kept) continue;
        store_free(renderer_store(renderer, resource));
        renderer->stores->pdata[resource->index] = take_store(retained, kept);
        if (!keeps_contents && !store_zero(kept, error)) return false;
    }
    retained_clear(retained);
    return true;
}
