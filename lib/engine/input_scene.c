#include "engine/input_scene.h"

#include "base/file.h"
#include "base/pages.h"
#include "engine/input_mesh.h"
#include "plan/scene_input.h"
#include "scene/mesh_file.h"

// The parts of one file share one reading of it, and the first gets its warnings.
static const Scene *find_scene(const Plan *plan, const Resource *resource, InputReading *reading,
                               Input *input, Error *error) {
    const Setting *setting = resource->setting;
    Scene *scene = g_hash_table_lookup(reading->scenes, setting);
    if (scene) return scene;
    g_autoptr(GBytes) content = file_map(resource->path, error);
    SceneOptions options = {scene_detail_for(plan, setting), input->is_hashed,
                            setting->texture.allows_stand_in, reading->side_files};
    scene = content ? scene_read(content, resource->path, options, error) : NULL;
    if (!scene) return NULL;
    g_hash_table_insert(reading->scenes, (void *)setting, scene);
    if (scene->warnings->len) input_warn(input, "%s", scene->warnings->str);
    return scene;
}

static bool store_record(const GArray *slots, const float *record, uint8_t *to, Error *error) {
    for (guint i = 0; i < slots->len; i++) {
        const RecordSlot *slot = &g_array_index(slots, RecordSlot, i);
        if (!scalar_store(slot->scalar, record[slot->source], to + slot->offset))
            return fail(error, STATUS_USAGE,
                        "%g does not fit %s; give the fields the types that <runcl/scene.h> has",
                        record[slot->source], scalars[slot->scalar].name);
    }
    return true;
}

static bool load_records(const Resource *resource, const Scene *scene, Input *input, Error *error) {
    g_autoptr(GString) unknown = g_string_new(NULL);
    g_autoptr(GArray) slots = record_slots(resource->element, resource->part, unknown, error);
    if (!slots) return false;
    if (unknown->len)
        input_warn(input, "%s: '%s' has nothing for %s, which stays 0", resource->path, resource->name,
                   unknown->str);
    const bool is_camera = resource->part == PART_CAMERA;
    input->count = is_camera ? 1 : scene->materials->len;
    input->data = pages_new(input->count * resource->element->bytes, error);
    for (size_t i = 0; input->data && i < input->count; i++) {
        const void *record =
            is_camera ? (const void *)&scene->camera : &g_array_index(scene->materials, SceneMaterial, i);
        if (!store_record(slots, record, (uint8_t *)pages_data(input->data) + i * resource->element->bytes,
                          error))
            return false;
    }
    return input->data != NULL;
}

static bool load_textures(const Resource *resource, const Scene *scene, Input *input, Error *error) {
    const Type *element = resource->element;
    if (element->kind != TYPE_STRUCT || !g_str_equal(element[1].field, "rc__count") || resource->written)
        return fail(error, STATUS_USAGE, "declare it as 'global const rc_textures *', from <runcl/scene.h>");
    input->data = g_bytes_ref(scene->textures);
    input->count = (size_t) * (const int32_t *)pages_data(scene->textures);
    input->is_texture = true;
    return true;
}

bool input_scene_load(const Plan *plan, const Resource *resource, InputReading *reading, Input *input,
                      Error *error) {
    const Scene *scene = find_scene(plan, resource, reading, input, error);
    if (!scene) return false;
    input->hash = scene->hash;
    input->camera = scene->camera;
    if (resource->part == PART_WHOLE) return input_from_mesh(resource, scene, input, error);
    bool ok = resource->part == PART_TEXTURES ? load_textures(resource, scene, input, error)
                                              : load_records(resource, scene, input, error);
    input->extent = (Extent){{input->count}};
    return ok;
}
