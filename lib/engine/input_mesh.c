#include "engine/input_mesh.h"

#include "base/pages.h"
#include "engine/input_corners.h"
#include "engine/input_shape.h"
#include "plan/scene_input.h"

#include <string.h>

static bool names_other_attribute(const char *name) {
    return g_regex_match_simple("norm|^nrm|^nor$|^n[xyz0-3]?$|colou?r|^col$|albedo|^uv|texcoord|tangent",
                                name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// As v0, v1 and v2 are, or a, b and c: the same name but for one character, which counts up.
static bool is_next_in_series(const char *name, const char *next) {
    size_t same = 0;
    while (name[same] && name[same] == next[same]) same++;
    return name[same] && next[same] == name[same] + 1 && g_str_equal(name + same + 1, next + same + 1);
}

static bool are_three_corners(const Type *element) {
    const char *previous = NULL;
    int fields = 0;
    bool is_series = true;
    FOR_EACH_FIELD (member, element) {
        is_series = is_series && (!previous || is_next_in_series(previous, member->field));
        previous = member->field;
        fields++;
    }
    return fields != 3 || is_series;
}

static bool positions_fit(const Resource *resource, Input *input, Error *error) {
    const Type *element = resource->element;
    const char *type = resource->pointer->type_name;
    size_t numbers = numbers_in(element);
    const char *other = NULL;
    for (const Type *node = element + 1; !other && node < element + element->nodes; node++)
        if (names_other_attribute(node->field)) other = node->field;
    if (other)
        return fail(error, STATUS_USAGE,
                    "%s: a mesh has nothing for the field '%s' of %s; name the fields position, normal, uv, "
                    "color or material",
                    resource->path, other, type);
    // Any other element would cut the triangles at the wrong places.
    if (numbers != 1 && numbers != 3 && numbers != 9)
        return fail(error, STATUS_USAGE,
                    "%s: a mesh does not fit %s; point to float, float3, float4, a struct of three vertices, "
                    "or one with "
                    "fields named position, normal, uv, color or material",
                    resource->path, type);
    if (names_other_attribute(resource->name))
        input_warn(
            input,
            "%s: '%s' gets the positions of the mesh's corners, and nothing else; rename it if that is meant",
            resource->path, resource->name);
    else if (numbers == 9 && !are_three_corners(element))
        input_warn(input,
                   "%s: the fields of %s get the three corners of a triangle; name them a, b "
                   "and c, or v0, v1 and v2, if that is meant",
                   resource->path, type);
    return true;
}

bool input_from_mesh(const Resource *resource, const Scene *scene, Input *input, Error *error) {
    if (type_wants_attributes(resource->element)) return input_from_corners(resource, scene, input, error);
    if (!positions_fit(resource, input, error)) return false;
    const size_t count = scene->corners->len;
    g_auto(Array) array = {.type = SCALAR_F32,
                           .rank = 2,
                           .shape = {count, 3},
                           .count = 3 * count,
                           .data = pages_new(count * sizeof(Vertex), error)};
    if (!array.data) return false;
    Vertex *positions = pages_data(array.data);
    for (size_t i = 0; i < count; i++)
        positions[i] =
            g_array_index(scene->positions, Vertex, g_array_index(scene->corners, SceneCorner, i).position);
    return input_from_array(resource, &array, input, error) || fail_in(error, "%s", resource->path);
}
