#include "scene/nodes.h"

#include "base/file.h"
#include "image/convert.h"
#include "scene/camera.h"
#include "scene/gltf.h"
#include "scene/materials.h"
#include "scene/ply.h"

#include <string.h>

#define MAX_VERTICES (3 * (size_t)SCENE_MAX_TRIANGLES)

// Where the axes and the origin go.
typedef struct {
    Vector x, y, z, origin;
} Transform;

typedef struct {
    Reading *reading;
    const struct aiScene *imported;
    bool is_gltf;
    uint32_t *numbers; // ours for each of Assimp's materials, or SCENE_NONE
    GPtrArray *used;   // Assimp's, by our number
} Walk;

static Vector vector_from(struct aiVector3D v) {
    return (Vector){v.x, v.y, v.z};
}

static Vector turn(const Transform *transform, Vector v) {
    return vector_sum(vector_sum(vector_scaled(transform->x, v.x), vector_scaled(transform->y, v.y)),
                      vector_scaled(transform->z, v.z));
}

static Vector move(const Transform *transform, Vector v) {
    return vector_sum(turn(transform, v), transform->origin);
}

static Transform transform_within(const Transform *parent, const struct aiMatrix4x4 *m) {
    return (Transform){
        turn(parent, (Vector){m->a1, m->b1, m->c1}), turn(parent, (Vector){m->a2, m->b2, m->c2}),
        turn(parent, (Vector){m->a3, m->b3, m->c3}), move(parent, (Vector){m->a4, m->b4, m->c4})};
}

static bool mirrors(const Transform *transform) {
    return vector_dot(vector_cross(transform->x, transform->y), transform->z) < 0;
}

// The inverse transpose, but for a positive factor.
static Transform for_normals(const Transform *transform) {
    double sign = mirrors(transform) ? -1 : 1;
    return (Transform){.x = vector_scaled(vector_cross(transform->y, transform->z), sign),
                       .y = vector_scaled(vector_cross(transform->z, transform->x), sign),
                       .z = vector_scaled(vector_cross(transform->x, transform->y), sign)};
}

// Returns the first of the new elements.
static void *grow(GArray *array, guint count) {
    guint before = array->len;
    return g_array_set_size(array, before + count)->data + (size_t)before * g_array_get_element_size(array);
}

static bool add_positions(Scene *scene, const struct aiMesh *mesh, const Transform *transform, Error *error) {
    Vertex *positions = grow(scene->positions, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        float *xyz = positions[i].xyz;
        vector_store(move(transform, vector_from(mesh->mVertices[i])), xyz);
        if (!isfinite(xyz[0]) || !isfinite(xyz[1]) || !isfinite(xyz[2]))
            return fail(error, STATUS_USAGE,
                        "a vertex is at no finite place; mend the mesh, and export it again");
    }
    return true;
}

// Only glTF says that its colours are linear. Those of scans and painted meshes are sRGB.
static void add_colors(const Walk *walk, const struct aiMesh *mesh) {
    Scene *scene = walk->reading->scene;
    guint first = scene->positions->len - mesh->mNumVertices;
    if (!mesh->mColors[0] && scene->colors->len == 0) return;
    const VertexColor white = {{1, 1, 1, 1}};
    while (scene->colors->len < scene->positions->len) g_array_append_val(scene->colors, white);
    for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++) {
        struct aiColor4D given = mesh->mColors[0][i];
        VertexColor color = {{given.r, given.g, given.b, given.a}};
        for (int c = 0; !walk->is_gltf && c < 3; c++) color.rgba[c] = srgb_to_linear(color.rgba[c]);
        g_array_index(scene->colors, VertexColor, first + i) = color;
    }
}

// Returns the indices of the mesh's first vertex.
static SceneCorner add_attributes(const Walk *walk, const struct aiMesh *mesh, const Transform *transform) {
    Scene *scene = walk->reading->scene;
    const unsigned count = mesh->mNumVertices;
    SceneCorner first = {scene->positions->len - count, SCENE_NONE, SCENE_NONE};
    if (walk->reading->options.detail == DETAIL_POSITIONS) return first;
    if (mesh->mNormals) {
        first.normal = scene->normals->len;
        Transform of_normals = for_normals(transform);
        Vertex *normals = grow(scene->normals, count);
        for (unsigned i = 0; i < count; i++)
            vector_store(vector_unit(turn(&of_normals, vector_from(mesh->mNormals[i]))), normals[i].xyz);
    }
    if (mesh->mTextureCoords[0]) {
        first.uv = scene->uvs->len;
        TexturePlace *uvs = grow(scene->uvs, count);
        for (unsigned i = 0; i < count; i++)
            uvs[i] = (TexturePlace){{mesh->mTextureCoords[0][i].x, mesh->mTextureCoords[0][i].y}};
    }
    add_colors(walk, mesh);
    return first;
}

static uint32_t material_number(const Walk *walk, unsigned index) {
    if (walk->numbers[index] == SCENE_NONE) {
        walk->numbers[index] = walk->used->len;
        g_ptr_array_add(walk->used, walk->imported->mMaterials[index]);
    }
    return walk->numbers[index];
}

static bool has_triangles(const struct aiMesh *mesh) {
    return mesh->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON);
}

static bool add_mesh(const Walk *walk, const struct aiMesh *mesh, const Transform *transform, Error *error) {
    Scene *scene = walk->reading->scene;
    if (mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE))
        reading_warn(walk->reading, "its points and lines are left out");
    if (!has_triangles(mesh)) return true;
    if (mesh->mNumBones > 0)
        reading_warn(walk->reading, "its skeleton is not applied; pose the mesh before export");
    if (!add_positions(scene, mesh, transform, error)) return false;
    const SceneCorner first = add_attributes(walk, mesh, transform);
    const uint32_t material = material_number(walk, mesh->mMaterialIndex);
    // In a mirror the front of a triangle stays its front.
    const bool turns_round = mirrors(transform);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3) continue;
        SceneCorner *corners = grow(scene->corners, 3);
        for (int i = 0; i < 3; i++) {
            unsigned vertex = face->mIndices[turns_round ? (3 - i) % 3 : i];
            corners[i] = (SceneCorner){first.position + vertex,
                                       first.uv == SCENE_NONE ? SCENE_NONE : first.uv + vertex,
                                       first.normal == SCENE_NONE ? SCENE_NONE : first.normal + vertex};
        }
        g_array_append_val(scene->material_numbers, material);
    }
    return true;
}

// Assimp's camera repeats its node's translation, so only the node counts. See also gltf.h.
static void take_camera(const Walk *walk, const struct aiNode *node, const Transform *transform) {
    SceneCamera *camera = &walk->reading->scene->camera;
    if (camera->is_given || strcmp(node->mName.data, GLTF_CAMERA_NAME) != 0) return;
    Vector right = vector_cross(transform->y, transform->z);
    if (vector_dot(right, right) == 0) {
        reading_warn(walk->reading, "its camera is scaled to nothing, and is left out");
        return;
    }
    for (unsigned i = 0; i < walk->imported->mNumCameras; i++) {
        const struct aiCamera *given = walk->imported->mCameras[i];
        if (strcmp(given->mName.data, GLTF_CAMERA_NAME) != 0) continue;
        *camera = (SceneCamera){.is_given = 1, .fov = (float)(given->mHorizontalFOV * 180 / G_PI)};
        if (camera->fov == 0) camera->view_height = 2 * given->mOrthographicWidth / given->mAspect;
        vector_store(transform->origin, camera->position);
        camera_aim(camera, vector_scaled(transform->z, -1), transform->y);
    }
}

static bool add_node(const Walk *walk, const struct aiNode *node, const Transform *parent, Error *error) {
    const Transform transform = transform_within(parent, &node->mTransformation);
    take_camera(walk, node, &transform);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!add_mesh(walk, walk->imported->mMeshes[node->mMeshes[i]], &transform, error)) return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(walk, node->mChildren[i], &transform, error)) return false;
    return true;
}

typedef struct {
    size_t triangles, vertices;
} Totals;

static void count_node(const struct aiScene *imported, const struct aiNode *node, Totals *totals) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = imported->mMeshes[node->mMeshes[i]];
        totals->triangles += has_triangles(mesh) ? mesh->mNumFaces : 0;
        totals->vertices += has_triangles(mesh) ? mesh->mNumVertices : 0;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) count_node(imported, node->mChildren[i], totals);
}

static bool check_size(const struct aiScene *imported, Error *error) {
    Totals totals = {0};
    if (imported->mRootNode) count_node(imported, imported->mRootNode, &totals);
    if (totals.triangles == 0)
        return fail(error, STATUS_USAGE, "it has no triangles; export a mesh with faces");
    return (totals.triangles <= SCENE_MAX_TRIANGLES && totals.vertices <= MAX_VERTICES) ||
           fail(
               error, STATUS_USAGE,
               "with all its instances it has %zu triangles and %zu vertices, and the limits are %d and %zu; "
               "simplify it",
               totals.triangles, totals.vertices, SCENE_MAX_TRIANGLES, MAX_VERTICES);
}

// Assimp takes a text that stops anywhere, and so a binary file too that is cut short and starts like one.
static bool check_stl(GBytes *content, Error *error) {
    const size_t head_bytes = 84;
    const size_t triangle_bytes = 50;
    const Span file = span_of(content);
    uint32_t triangles = 0;
    if (file.bytes >= head_bytes) memcpy(&triangles, (const char *)file.data + head_bytes - 4, 4);
    return file.bytes == head_bytes + triangle_bytes * GUINT32_FROM_LE(triangles) ||
           memmem(file.data, file.bytes, "endsolid", strlen("endsolid")) ||
           fail(error, STATUS_USAGE,
                "it cannot be read as STL (it ends early, or is another format); copy or export it again");
}

bool nodes_read(Reading *reading, GBytes *content, Error *error) {
    g_autofree char *extension = g_ascii_strdown(file_extension(reading->path), -1);
    const bool is_gltf = g_str_has_prefix(extension, "gl");
    if (g_bytes_get_size(content) == 0)
        return fail(error, STATUS_USAGE, "the file is empty; copy or export it again");
    g_autoptr(GArray) face_uvs = g_array_new(false, false, sizeof(TexturePlace));
    g_autoptr(GBytes) prepared = NULL;
    if (is_gltf) prepared = gltf_prepare(reading, content, error);
    if (g_str_equal(extension, "ply")) prepared = ply_prepare(reading, content, face_uvs, error);
    if (g_str_equal(extension, "stl") && check_stl(content, error)) prepared = g_bytes_ref(content);
    if (!prepared) return false;
    g_auto(Import) import = {0};
    if (!import_open(&import, reading, is_gltf ? gltf_extension(prepared) : extension, prepared, error) ||
        !check_size(import.scene, error))
        return false;

    g_autofree uint32_t *numbers = g_new(uint32_t, import.scene->mNumMaterials);
    memset(numbers, 0xff, import.scene->mNumMaterials * sizeof *numbers);
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    const Walk walk = {reading, import.scene, is_gltf, numbers, used};
    const Transform identity = {.x.x = 1, .y.y = 1, .z.z = 1};
    return add_node(&walk, import.scene->mRootNode, &identity, error) &&
           ply_apply_face_uvs(reading->scene, face_uvs, error) &&
           (reading->options.detail < DETAIL_MATERIALS ||
            materials_read(reading, &import, used, is_gltf, error));
}
