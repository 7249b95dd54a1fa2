#include "engine/fill.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "base/split_mix.h"
#include "options/parse.h"
#include "plan/value.h"

#include <string.h>

#define ELEMENTS_A_TASK ((size_t)1 << 16)

typedef struct {
    const Type *element;
    uint8_t *bytes;
    size_t count;
    uint64_t key;
    const uint8_t *value; // of every element; NULL for random ones
} Filling;

// Integers get random bits. A real lies from 0 up to 1, since random bits would be NaNs and huge numbers.
static void randomize_number(Scalar scalar, uint64_t bits, uint8_t *to) {
    float single = (float)(bits >> 40) * 0x1p-24F;
    double wide = (double)(bits >> 11) * 0x1p-53;
    if (scalar == SCALAR_F16)
        scalar_store(scalar, (long double)(bits >> 53) * 0x1p-11L, to);
    else if (scalar == SCALAR_F32)
        memcpy(to, &single, sizeof single);
    else
        memcpy(to, scalar == SCALAR_F64 ? (const void *)&wide : &bits, scalars[scalar].bytes);
}

// Each number depends only on the key and on its place. Checkpoints and recipes depend on these very numbers.
static void randomize(const Filling *filling, const Type *type, size_t offset) {
    if (type->kind == TYPE_ARRAY) {
        for (size_t at = 0; at < type->bytes; at += type[1].bytes) randomize(filling, type + 1, offset + at);
    } else if (type->kind == TYPE_STRUCT) {
        FOR_EACH_FIELD (member, type)
            if (!member->is_alternative) randomize(filling, member, offset + member->offset);
    } else {
        Scalar scalar = type->kind == TYPE_NUMBER ? type->scalar : SCALAR_U8;
        size_t end =
            offset + (type->kind == TYPE_NUMBER ? (size_t)type->lanes * scalars[scalar].bytes : type->bytes);
        for (size_t at = offset; at < end; at += scalars[scalar].bytes)
            randomize_number(scalar, split_mix(filling->key, at * SPLIT_MIX_STEP), filling->bytes + at);
    }
}

static void fill_part(void *context, size_t task, int thread G_GNUC_UNUSED) {
    const Filling *filling = context;
    size_t bytes = filling->element->bytes;
    for (size_t i = task * ELEMENTS_A_TASK; i < MIN((task + 1) * ELEMENTS_A_TASK, filling->count); i++) {
        if (filling->value)
            memcpy(filling->bytes + i * bytes, filling->value, bytes);
        else
            randomize(filling, filling->element, i * bytes);
    }
}

static GBytes *first_contents(const Renderer *renderer, const Resource *resource, Error *error) {
    const Input *shape = &renderer_store(renderer, resource)->input;
    Type texel = type_number(shape->format.type, shape->format.channels);
    Filling filling = {.element = resource->pointer ? resource->element : &texel,
                       .count = shape->count,
                       .key = split_mix(0, renderer->plan->options->seed)};
    for (const char *letter = resource->name; *letter; letter++)
        filling.key = split_mix(filling.key, (uint8_t)*letter);

    g_autofree uint8_t *value = NULL;
    if (!g_str_equal(resource->buffer->fill, "random")) {
        Setting setting = {.name = resource->name, .text = resource->buffer->fill};
        g_autoptr(json_t) json = setting_json(&setting, NULL, error);
        filling.value = value = g_malloc0(filling.element->bytes);
        if (!json || !value_fill(&setting, json, filling.element, value, NULL, error)) {
            if (is_identifier(setting.text)) error_append(error, ", or fill=random");
            return NULL;
        }
    }
    GBytes *contents = pages_new(filling.count * filling.element->bytes, error);
    if (!contents) return NULL;
    filling.bytes = pages_data(contents);
    parallel_for(round_up(filling.count, ELEMENTS_A_TASK) / ELEMENTS_A_TASK, 0, fill_part, &filling);
    return contents;
}

bool fill_prepare(Renderer *renderer, const Resource *resource, Error *error) {
    Store *store = renderer_store(renderer, resource);
    if (!resource->buffer || !resource->buffer->fill || store->is_filled) return true;
    g_autoptr(GBytes) contents = first_contents(renderer, resource, error);
    if (!contents) return fail_in(error, "%s: buffer %s: fill", resource->buffer->origin, resource->name);

    store->is_filled = true;
    Memory *memory = contents_use(&store->now, !store->now.buffer, true, error);
    if (!memory || g_bytes_get_size(contents) == 0) return memory != NULL;
    if (!resource_is_scratch(resource) && !resource->is_only_after)
        return memory_write(memory, span_of(contents), error);
    store->first = buffer_from(renderer->device, contents, memory_bytes(memory), false, error);
    return store->first != NULL;
}
