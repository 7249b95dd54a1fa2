#include "engine/input_mesh.h"

#include "engine/input_shape.h"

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

bool mesh_fits(const Resource *resource, char **warning, Error *error) {
    const Type *element = resource->element;
    const char *type = resource->pointer->type_name;
    size_t numbers = numbers_in(element);
    // Any other element would cut the triangles at the wrong places.
    if (numbers != 1 && numbers != 3 && numbers != 9)
        return fail(
            error, STATUS_USAGE,
            "%s: a mesh does not fit %s; point to float, float3, float4 or a struct of three vertices",
            resource->path, type);
    const char *other = NULL;
    for (const Type *node = element + 1; !other && node < element + element->nodes; node++)
        if (names_other_attribute(node->field)) other = node->field;
    if (other)
        return fail(
            error, STATUS_USAGE,
            "%s: a mesh gives only the positions of its corners, so it cannot fill the field '%s' of %s; "
            "point to float3, or to a struct of three vertices such as a, b and c",
            resource->path, other, type);
    if (names_other_attribute(resource->name))
        *warning = g_strdup_printf(
            "%s: '%s' gets the positions of the mesh's corners, and nothing else; rename it if that is meant",
            resource->path, resource->name);
    else if (numbers == 9 && !are_three_corners(element))
        *warning = g_strdup_printf("%s: the fields of %s get the three corners of a triangle; name them a, b "
                                   "and c, or v0, v1 and v2, if that is meant",
                                   resource->path, type);
    return true;
}
