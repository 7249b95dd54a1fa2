#include "parsers.h"

#include "scene/mesh_file.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const int file = memfd_create("mtl", 0);
    const ssize_t written = write(file, data, size);
    g_assert(written == (ssize_t)size);
    g_autofree char *text = g_strdup_printf("mtllib /proc/self/fd/%d\nv 0 0 0\nusemtl a\nf 1 1 1\n", file);
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    Error error = {0};
    g_autoptr(Scene) scene =
        scene_read(content, "input.obj", (SceneOptions){.detail = DETAIL_MATERIALS}, &error);
    close(file);
    if (scene)
        g_assert(scene->materials->len == 1);
    else
        check_refusal(&error);
    return 0;
}
