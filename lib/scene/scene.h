// A mesh file with all that belongs to it: triangles in the world's coordinates, materials, textures and a
// camera.
#pragma once

#include "base/error.h"
#include "base/hash.h"

#include <stdint.h>

#define SCENE_MAX_TRIANGLES 100000000
#define SCENE_NONE UINT32_MAX

typedef struct {
    float xyz[3];
} Vertex;

typedef struct {
    float xy[2]; // y = 0 is the bottom of a texture
} TexturePlace;

typedef struct {
    float rgba[4]; // linear
} VertexColor;

// Indices, of which the last two may be SCENE_NONE.
typedef struct {
    uint32_t position, uv, normal;
} SceneCorner;

// These two hold only floats, so that one table can describe their fields. A texture is its number, or -1.
typedef struct {
    float color[3], emission[3];
    float opacity, cutoff, metalness, roughness, transmission, ior, normal_scale;
    float color_texture, emission_texture, metalness_texture, roughness_texture, transmission_texture,
        normal_texture;
} SceneMaterial;

typedef struct {
    float position[3], target[3], forward[3], right[3], up[3];
    float fov;         // the picture's height in degrees, or 0 for parallel rays
    float view_height; // of the picture, for parallel rays
    float is_given;    // 1 if it is the file's, and 0 if it only frames the mesh
    float low[3], high[3];
} SceneCamera;

typedef struct {
    GArray *positions, *normals; // of Vertex
    GArray *uvs;                 // of TexturePlace
    GArray *colors;              // of VertexColor, for each position; or empty
    GArray *corners;             // of SceneCorner, three for each triangle
    GArray *material_numbers;    // of uint32_t, for each triangle; materials count in order of first use
    GArray *materials;           // of SceneMaterial
    GBytes *textures;            // laid out as <runcl/scene.h> reads them; NULL unless they were needed
    SceneCamera camera;
    Hash hash;         // of the file and then of the others that were read, if that was asked for
    GString *warnings; // a line each
} Scene;

// Each level includes those before it. Nothing beyond the level is read, or can be at fault.
typedef enum { DETAIL_POSITIONS, DETAIL_CORNERS, DETAIL_MATERIALS, DETAIL_TEXTURES } SceneDetail;

typedef struct {
    SceneDetail detail;
    bool wants_hash;
    bool allows_stand_in; // for materials and textures whose files are missing
    GPtrArray
        *side_files; // gets the paths of the other files that were read or missed, for g_free(); or NULL
} SceneOptions;

// An empty one.
Scene *scene_new(void);

// Accepts NULL.
void scene_free(Scene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
