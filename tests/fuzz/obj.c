#include "parsers.h"

#include "scene/mesh_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) content = g_bytes_new(data, size);
    Error error = {0};
    g_autoptr(Scene) scene =
        scene_read(content, "input.obj", (SceneOptions){.detail = DETAIL_CORNERS}, &error);
    if (!scene) {
        check_refusal(&error);
        return 0;
    }
    g_assert(scene->corners->len == 3 * scene->material_numbers->len);
    g_assert(scene->colors->len == 0 || scene->colors->len == scene->positions->len);
    for (guint i = 0; i < scene->corners->len; i++) {
        SceneCorner corner = g_array_index(scene->corners, SceneCorner, i);
        g_assert(corner.position < scene->positions->len);
        g_assert(corner.uv == SCENE_NONE || corner.uv < scene->uvs->len);
        g_assert(corner.normal == SCENE_NONE || corner.normal < scene->normals->len);
    }
    return 0;
}
