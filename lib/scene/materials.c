#include "scene/materials.h"

#include "base/file.h"

#include <assimp/GltfMaterial.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GL_NEAREST 9728

typedef struct {
    Reading *reading;
    const Import *import;
    bool is_gltf;
    const struct aiMaterial *material; // in hand
} Source;

// Assimp's macros spell a key as these three.
typedef struct {
    const char *name;
    unsigned type, index;
} Key;

// Leaves the numbers as they are if the material has none.
static bool get_floats(const Source *source, Key key, float *numbers, unsigned count) {
    return source->import->call.aiGetMaterialFloatArray(source->material, key.name, key.type, key.index,
                                                        numbers, &count) == aiReturn_SUCCESS;
}

static int get_int(const Source *source, Key key, int otherwise) {
    source->import->call.aiGetMaterialIntegerArray(source->material, key.name, key.type, key.index,
                                                   &otherwise, &(unsigned){1});
    return otherwise;
}

// Empty if the material has none.
static struct aiString get_text(const Source *source, Key key) {
    struct aiString text = {0};
    source->import->call.aiGetMaterialString(source->material, key.name, key.type, key.index, &text);
    return text;
}

static TextureEdge edge_of(const Source *source, Key key) {
    int mode = get_int(source, key, aiTextureMapMode_Wrap);
    if (mode == aiTextureMapMode_Wrap) return EDGE_REPEAT;
    return mode == aiTextureMapMode_Mirror ? EDGE_MIRROR : EDGE_CLAMP;
}

// Assimp restates KHR_texture_transform as a turn about the texture's centre. This finds the extension's own
// offset again, and applies its formula to coordinates whose v runs upward.
static void find_transform(const Source *source, unsigned type, float transform[6]) {
    float given[5] = {0, 0, 1, 1, 0}; // an aiUVTransform: translation, scaling and rotation
    get_floats(source, (Key){AI_MATKEY_UVTRANSFORM(type, 0)}, given, 5);
    const float width = given[2];
    const float height = given[3];
    const float cosine = cosf(-given[4]);
    const float sine = sinf(-given[4]);
    const float right = given[0] - width * (sine - cosine + 1) / 2;
    const float down = height * (sine + cosine - 1) / 2 + 1 - height - given[1];
    memcpy(transform,
           (float[]){cosine * width, -sine * height, sine * height + right, -sine * width, -cosine * height,
                     cosine * height + down},
           6 * sizeof *transform);
}

// For g_free().
static char *find_picture(const Source *source, const char *name) {
    if (!source->is_gltf) return reading_find_file(source->reading->path, name);
    g_autofree char *unescaped = g_uri_unescape_string(name, NULL);
    return file_beside(source->reading->path, unescaped ? unescaped : name);
}

// A name such as *3 stands for a picture inside the file, whose width is then its count of bytes.
static const struct aiTexture *find_embedded(const Source *source, const char *name) {
    const struct aiScene *scene = source->import->scene;
    unsigned long index = *name == '*' ? strtoul(name + 1, NULL, 10) : ULONG_MAX;
    return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
}

static bool add_texture(const Source *source, unsigned type, float *number, Error *error) {
    struct aiString name = get_text(source, (Key){AI_MATKEY_TEXTURE(type, 0)});
    if (name.length == 0) return true;
    if (get_int(source, (Key){AI_MATKEY_UVWSRC(type, 0)}, 0) != 0)
        reading_warn(source->reading, "a texture has a second set of coordinates, and gets the first");
    TextureUse use = {.edges = {edge_of(source, (Key){AI_MATKEY_MAPPINGMODE_U(type, 0)}),
                                edge_of(source, (Key){AI_MATKEY_MAPPINGMODE_V(type, 0)})},
                      .is_nearest =
                          get_int(source, (Key){AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)}, 0) == GL_NEAREST};
    find_transform(source, type, use.transform);
    const struct aiTexture *embedded = find_embedded(source, name.data);
    g_autofree char *path =
        embedded ? g_strdup_printf("picture %s", name.data + 1) : find_picture(source, name.data);
    if (!embedded) return reading_add_texture(source->reading, path, use, number, error);
    g_autoptr(GBytes) content = g_bytes_new_static(embedded->pcData, embedded->mWidth);
    *number = (float)texture_set_add(source->reading->textures, path, content, use);
    return true;
}

static void read_gltf(const Source *source, SceneMaterial *material) {
    float color[4] = {1, 1, 1, 1};
    get_floats(source, (Key){AI_MATKEY_COLOR_DIFFUSE}, color, 4);
    memcpy(material->color, color, sizeof material->color);
    const struct aiString mode = get_text(source, (Key){AI_MATKEY_GLTF_ALPHAMODE});
    if (g_str_equal(mode.data, "BLEND")) material->cutoff = 0;
    if (g_str_equal(mode.data, "MASK"))
        get_floats(source, (Key){AI_MATKEY_GLTF_ALPHACUTOFF}, &material->cutoff, 1);
    if (g_str_equal(mode.data, "MASK") && material->cutoff == 0) material->cutoff = -1; // it lets all pass
    if (material->cutoff >= 0) material->opacity = color[3];
    get_floats(source, (Key){AI_MATKEY_COLOR_EMISSIVE}, material->emission, 3);
    get_floats(source, (Key){AI_MATKEY_METALLIC_FACTOR}, &material->metalness, 1);
    get_floats(source, (Key){AI_MATKEY_ROUGHNESS_FACTOR}, &material->roughness, 1);
    get_floats(source, (Key){AI_MATKEY_TRANSMISSION_FACTOR}, &material->transmission, 1);
    get_floats(source, (Key){AI_MATKEY_REFRACTI}, &material->ior, 1);
    get_floats(source, (Key){AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0)}, &material->normal_scale,
               1);
    float glossiness = 0;
    if (!get_floats(source, (Key){AI_MATKEY_GLOSSINESS_FACTOR}, &glossiness, 1)) return;
    reading_warn(source->reading, "its specular-glossiness materials are only approximated; convert them to "
                                  "metalness and roughness");
    material->metalness = 0;
    material->roughness = 1 - glossiness;
}

static bool read_material(const Source *source, SceneMaterial *material, Error *error) {
    if (source->is_gltf) read_gltf(source, material);
    if (!add_texture(source, aiTextureType_DIFFUSE, &material->color_texture, error) ||
        !add_texture(source, aiTextureType_EMISSIVE, &material->emission_texture, error) ||
        !add_texture(source, aiTextureType_METALNESS, &material->metalness_texture, error) ||
        !add_texture(source, aiTextureType_DIFFUSE_ROUGHNESS, &material->roughness_texture, error) ||
        !add_texture(source, aiTextureType_TRANSMISSION, &material->transmission_texture, error) ||
        !add_texture(source, aiTextureType_NORMALS, &material->normal_texture, error))
        return false;
    if (!source->is_gltf && material->color_texture >= 0)
        memcpy(material->color, (float[]){1, 1, 1}, sizeof material->color);
    return true;
}

bool materials_read(Reading *reading, const Import *import, const GPtrArray *used, bool is_gltf,
                    Error *error) {
    for (guint i = 0; i < used->len; i++) {
        SceneMaterial material = reading_plain_material(reading);
        if (!read_material(&(Source){reading, import, is_gltf, used->pdata[i]}, &material, error))
            return false;
        g_array_append_val(reading->scene->materials, material);
    }
    return reading_pack_textures(reading, error);
}
