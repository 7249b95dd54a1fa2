#include "scene/mesh_file.h"

#include "base/file.h"
#include "scene/camera.h"
#include "scene/mtl.h"
#include "scene/nodes.h"
#include "scene/obj.h"

bool scene_can_read(const char *path) {
    static const char *const known[] = {"obj", "gltf", "glb", "ply", "stl", NULL};
    g_autofree char *extension = g_ascii_strdown(file_extension(path), -1);
    return g_strv_contains(known, extension);
}

// Assimp would put an OBJ's faces in another order, and drops the options of an MTL file's textures.
static bool read_obj(Reading *reading, GBytes *content, Error *error) {
    g_autoptr(GPtrArray) libraries = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    return obj_read(reading, content, libraries, names, error) &&
           (reading->options.detail < DETAIL_MATERIALS || mtl_read(reading, libraries, names, error) ||
            fail_in(error, "%s", reading->path));
}

Scene *scene_read(GBytes *content, const char *path, SceneOptions options, Error *error) {
    g_autoptr(Scene) scene = scene_new();
    g_autoptr(GHashTable) side_contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(TextureSet) textures = texture_set_new();
    Reading reading = {scene, path, options, side_contents, textures};
    if (options.wants_hash) scene->hash = hash_spans((Span[]){span_of(content)}, 1);
    bool ok = g_ascii_strcasecmp(file_extension(path), "obj") == 0
                  ? read_obj(&reading, content, error)
                  : nodes_read(&reading, content, error) || fail_in(error, "%s", path);
    if (!ok) return NULL;
    camera_finish(scene);
    return g_steal_pointer(&scene);
}
