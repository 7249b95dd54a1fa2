#include "lanes/library.h"

#include "base/embedded.h"

#define QUAD_LANES 4

static void add_file(const char *name, GString *text) {
    g_autofree char *path = g_strconcat("kernels/", name, NULL);
    g_string_append_printf(text, "%s\n", embedded_text(path));
}

void library_add_common(bool is_gpu, bool has_shuffles, GString *text) {
    g_string_append_printf(text, "#define RC_ON_GPU %d\n%s", is_gpu,
                           has_shuffles ? "#define RC_HAS_SHUFFLES\n" : "");
    add_file("shader/common.h", text);
}

void library_add_functions(int lanes, bool has_samplers, GString *text) {
    bool has_tiles = lanes > QUAD_LANES;
    g_string_append_printf(text, "#undef RC_LANES\n#define RC_LANES %d\n", lanes);
    if (has_tiles)
        add_file("lanes/vectors.h", text);
    else
        add_file(lanes == 1 ? "shader/one_lane.h" : "shader/four_lanes.h", text);
    add_file("shader/maths.h", text);
    add_file("shader/functions.h", text);
    add_file("shader/pixels.h", text);
    if (has_samplers) add_file("shader/sampling.h", text);
    if (!has_tiles) return;
    add_file("lanes/tiles.h", text);
    add_file("lanes/memory.h", text);
    if (has_samplers) add_file("lanes/textures.h", text);
}
