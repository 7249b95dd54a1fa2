#include "scene/scene.h"

Scene *scene_new(void) {
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){.positions = g_array_new(false, false, sizeof(Vertex)),
                     .normals = g_array_new(false, false, sizeof(Vertex)),
                     .uvs = g_array_new(false, false, sizeof(TexturePlace)),
                     .colors = g_array_new(false, false, sizeof(VertexColor)),
                     .corners = g_array_new(false, false, sizeof(SceneCorner)),
                     .material_numbers = g_array_new(false, false, sizeof(uint32_t)),
                     .materials = g_array_new(false, false, sizeof(SceneMaterial)),
                     .warnings = g_string_new(NULL)};
    return scene;
}

void scene_free(Scene *scene) {
    if (!scene) return;
    GArray *arrays[] = {scene->positions, scene->normals,          scene->uvs,      scene->colors,
                        scene->corners,   scene->material_numbers, scene->materials};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) g_array_unref(arrays[i]);
    g_bytes_unref(scene->textures);
    g_string_free(scene->warnings, true);
    g_free(scene);
}
