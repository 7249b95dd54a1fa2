// Only runcl's own walk through the file, and not Assimp.
#include "parsers.h"

#include "scene/ply.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) content = g_bytes_new(data, size);
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(GArray) face_uvs = g_array_new(false, false, sizeof(TexturePlace));
    Scene scene = {.warnings = warnings};
    Reading reading = {.scene = &scene, .path = "input.ply", .options.detail = DETAIL_CORNERS};
    Error error = {0};
    g_autoptr(GBytes) prepared = ply_prepare(&reading, content, face_uvs, &error);
    if (prepared)
        g_assert(g_bytes_get_size(prepared) - size <= 1 && face_uvs->len <= size);
    else
        check_refusal(&error);
    return 0;
}
