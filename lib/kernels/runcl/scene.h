// What a mesh file gives a kernel: corners, materials, textures and a camera.
#pragma once
#include <runcl/color.h>
#include <runcl/material.h>
#include <runcl/ray.h>

// Three in a row are a triangle.
typedef struct {
    float3 position, normal;
    float4 color;
    float2 uv;
    int material;
} rc_vertex;

// Each texture is a number for rc_textures_read, or -1.
typedef struct {
    float3 color, emission;
    float opacity;
    float cutoff; // the least opacity that is solid; 0 to blend, and -1 if opacity does not count
    float metalness, roughness, transmission, ior, normal_scale;
    int color_texture, emission_texture, metalness_texture, roughness_texture, transmission_texture,
        normal_texture;
} rc_material;

typedef struct {
    float3 position, target; // which is as far ahead as the middle of the mesh
    float3 forward, right, up;
    float3 low, high;  // the box around the mesh
    float fov;         // the picture's height in degrees, or 0 for parallel rays
    float view_height; // of the picture, for parallel rays
    int is_given;      // 0 if the file has no camera, and this one only frames the mesh
} rc_camera;

// runcl puts a table and the texels behind it: see lib/scene/textures.c.
typedef struct {
    int rc__count;
} rc_textures;

typedef struct {
    int first_word, width, height, edge_x, edge_y, is_nearest;
    float transform[6];
} rc__texture_use;

// The ray through `position` (see rc_position).
static inline rc_ray rc_scene_ray(rc_camera camera, float2 position) {
    float3 aside = position.x * camera.right + position.y * camera.up;
    if (camera.fov == 0)
        return rc_ray_new(camera.position + aside * (camera.view_height / 2), camera.forward);
    return rc_ray_new(camera.position, normalize(camera.forward + aside * tan(camera.fov * (M_PI_F / 360))));
}

// An edge is 0 to repeat, 1 to clamp and 2 to mirror.
static inline int rc__texel_within(int i, int size, int edge) {
    if (edge == 1) return clamp(i, 0, size - 1);
    int period = edge == 2 ? 2 * size : size;
    i %= period;
    i += i < 0 ? period : 0;
    return i < size ? i : period - 1 - i;
}

// The texture as it is stored, blended from four texels. One that does not exist is white.
static inline float4 rc_textures_read(global const rc_textures *textures, int number, float2 uv) {
    if (number < 0 || number >= textures->rc__count) return (float4)(1);
    global const rc__texture_use *use = (global const rc__texture_use *)(textures + 1) + number;
    global const float *t = use->transform;
    float2 place = (float2)(t[0] * uv.x + t[1] * uv.y + t[2], t[3] * uv.x + t[4] * uv.y + t[5]) *
                   (float2)((float)use->width, (float)use->height);
    place = fmin(fmax(use->is_nearest ? floor(place) : place - 0.5f, -1e9f), 1e9f);
    float2 corner = floor(place), weight = place - corner;
    float4 sum = (float4)(0);
    for (int i = 0; i < 4; i++) {
        int x = rc__texel_within((int)corner.x + (i & 1), use->width, use->edge_x);
        int y = rc__texel_within((int)corner.y + (i >> 1), use->height, use->edge_y);
        uint bits = ((global const uint *)textures)[use->first_word + y * use->width + x];
        float share = (i & 1 ? weight.x : 1 - weight.x) * (i >> 1 ? weight.y : 1 - weight.y);
        sum += share * (float4)((float)(bits & 255), (float)(bits >> 8 & 255), (float)(bits >> 16 & 255),
                                (float)(bits >> 24));
    }
    return sum / 255;
}

// The next three give a material at one place, with glTF's channels. `tint` is the corners' colour there.

// How much of the place is solid, from 0 to 1.
static inline float rc_material_opacity(global const rc_material *material,
                                        global const rc_textures *textures, float2 uv, float4 tint) {
    if (material->cutoff < 0) return 1;
    float opacity = material->opacity * tint.w * rc_textures_read(textures, material->color_texture, uv).w;
    return material->cutoff == 0 ? opacity : (float)(opacity >= material->cutoff);
}

static inline float3 rc__color_from(global const rc_textures *textures, int number, float2 uv) {
    return number < 0 ? (float3)(1) : rc_srgb_to_linear(rc_textures_read(textures, number, uv).xyz);
}

static inline float3 rc_material_emission(global const rc_material *material,
                                          global const rc_textures *textures, float2 uv) {
    return material->emission * rc__color_from(textures, material->emission_texture, uv);
}

static inline rc_bsdf rc_material_bsdf(global const rc_material *material, global const rc_textures *textures,
                                       float2 uv, float4 tint) {
    rc_bsdf bsdf;
    bsdf.color = material->color * tint.xyz * rc__color_from(textures, material->color_texture, uv);
    bsdf.metalness = material->metalness * rc_textures_read(textures, material->metalness_texture, uv).z;
    bsdf.roughness = material->roughness * rc_textures_read(textures, material->roughness_texture, uv).y;
    bsdf.transmission =
        material->transmission * rc_textures_read(textures, material->transmission_texture, uv).x;
    bsdf.ior = material->ior;
    return bsdf;
}
