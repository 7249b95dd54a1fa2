#include "engine/input_corners.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "plan/scene_input.h"
#include "scene/vectors.h"

#include <stdatomic.h>
#include <string.h>

#define TASK_TRIANGLES 16384

// For the three corners, and then for the whole face. A position's fourth number is 1, and a normal's 0.
typedef struct {
    float values[4][CORNER_KINDS][4];
} Triangle;

typedef struct {
    const Scene *scene;
    const GArray *slots;
    bool is_triangle;
    size_t element_bytes;
    uint8_t *elements;
    atomic_bool has_overflow;
} Filling;

static void gather_corner(const Scene *scene, SceneCorner corner, float values[CORNER_KINDS][4]) {
    static const VertexColor white = {{1, 1, 1, 1}};
    memcpy(values[CORNER_POSITION], &g_array_index(scene->positions, Vertex, corner.position),
           sizeof(Vertex));
    values[CORNER_POSITION][3] = 1;
    if (corner.normal != SCENE_NONE)
        memcpy(values[CORNER_NORMAL], &g_array_index(scene->normals, Vertex, corner.normal), sizeof(Vertex));
    if (corner.uv != SCENE_NONE)
        memcpy(values[CORNER_UV], &g_array_index(scene->uvs, TexturePlace, corner.uv), sizeof(TexturePlace));
    memcpy(values[CORNER_COLOR],
           scene->colors->len ? &g_array_index(scene->colors, VertexColor, corner.position) : &white,
           sizeof white);
}

// A corner without a normal gets that of its face.
static Triangle gather_triangle(const Scene *scene, size_t index) {
    Triangle triangle = {0};
    float(*face)[4] = triangle.values[3];
    for (int i = 0; i < 3; i++) {
        gather_corner(scene, g_array_index(scene->corners, SceneCorner, 3 * index + i), triangle.values[i]);
        for (int kind = 0; kind < CORNER_KINDS; kind++)
            for (int c = 0; c < 4; c++) face[kind][c] += triangle.values[i][kind][c] / 3;
    }
    Vector first = vector_of(triangle.values[0][CORNER_POSITION]);
    vector_store(
        vector_unit(vector_cross(vector_between(first, vector_of(triangle.values[1][CORNER_POSITION])),
                                 vector_between(first, vector_of(triangle.values[2][CORNER_POSITION])))),
        face[CORNER_NORMAL]);
    for (int i = 0; i < 4; i++) {
        float *normal = triangle.values[i][CORNER_NORMAL];
        if (normal[0] == 0 && normal[1] == 0 && normal[2] == 0)
            memmove(normal, face[CORNER_NORMAL], sizeof(Vertex));
        triangle.values[i][CORNER_MATERIAL][0] =
            (float)g_array_index(scene->material_numbers, uint32_t, index);
    }
    return triangle;
}

static bool store_number(const CornerSlot *slot, float value, uint8_t *to) {
    if (slot->scalar == SCALAR_F32) return memcpy(to, &value, sizeof value) != NULL;
    if (slot->attribute == CORNER_COLOR && slot->scalar == SCALAR_U8)
        value = roundf(CLAMP(value, 0, 1) * UINT8_MAX);
    return scalar_store(slot->scalar, value, to);
}

static void fill_triangles(void *context, size_t task, int thread G_GNUC_UNUSED) {
    Filling *filling = context;
    const int elements = filling->is_triangle ? 1 : 3;
    const size_t end = MIN((task + 1) * TASK_TRIANGLES, filling->scene->material_numbers->len);
    for (size_t index = task * TASK_TRIANGLES; index < end; index++) {
        const Triangle triangle = gather_triangle(filling->scene, index);
        for (int element = 0; element < elements; element++) {
            uint8_t *to = filling->elements + (index * elements + element) * filling->element_bytes;
            for (guint i = 0; i < filling->slots->len; i++) {
                const CornerSlot *slot = &g_array_index(filling->slots, CornerSlot, i);
                int corner = slot->corner == WHOLE_FACE ? 3 : slot->corner + element;
                if (!store_number(slot, triangle.values[corner][slot->attribute][slot->component],
                                  to + slot->offset))
                    filling->has_overflow = true;
            }
        }
    }
}

bool input_from_corners(const Resource *resource, const Scene *scene, Input *input, Error *error) {
    Filling filling = {.scene = scene, .element_bytes = resource->element->bytes};
    g_autoptr(GString) unknown = g_string_new(NULL);
    g_autoptr(GArray) slots = corner_slots(resource->element, &filling.is_triangle, unknown, error);
    if (!slots) return fail_in(error, "%s", resource->pointer->type_name);
    if (unknown->len)
        input_warn(input,
                   "%s: a mesh has nothing for %s in %s, which stays 0; it fills position, normal, uv, color "
                   "and material",
                   resource->path, unknown->str, resource->pointer->type_name);
    const size_t triangles = scene->material_numbers->len;
    input->count = filling.is_triangle ? triangles : 3 * triangles;
    input->extent = (Extent){{input->count}};
    input->data = pages_new(input->count * filling.element_bytes, error);
    if (!input->data) return false;
    filling.slots = slots;
    filling.elements = pages_data(input->data);
    parallel_for((triangles + TASK_TRIANGLES - 1) / TASK_TRIANGLES, 0, fill_triangles, &filling);
    return !filling.has_overflow ||
           fail(error, STATUS_USAGE, "%s: a number does not fit its field in %s; use float and int",
                resource->path, resource->pointer->type_name);
}
