// Hands back what a mesh file gives a kernel.
#include <runcl/scene.h>

kernel void corners(global const rc_vertex *mesh, global rc_vertex *results) {
    results[get_global_id(0)] = mesh[get_global_id(0)];
}

kernel void materials(global const rc_material *mesh_materials, global rc_material *results) {
    results[get_global_id(0)] = mesh_materials[get_global_id(0)];
}

kernel void camera(global const float3 *mesh, rc_camera mesh_camera, global rc_camera *results) {
    *results = mesh_camera;
}

typedef struct {
    float3 color, emission;
    float opacity, metalness, roughness;
} Look;

// The first material, at these texture coordinates.
kernel void looks(global const rc_material *mesh_materials, global const rc_textures *mesh_textures,
                  global const float2 *uvs, global Look *results) {
    float2 uv = uvs[get_global_id(0)];
    rc_bsdf bsdf = rc_material_bsdf(mesh_materials, mesh_textures, uv, (float4)(1));
    Look look = {bsdf.color, rc_material_emission(mesh_materials, mesh_textures, uv),
                 rc_material_opacity(mesh_materials, mesh_textures, uv, (float4)(1)), bsdf.metalness,
                 bsdf.roughness};
    results[get_global_id(0)] = look;
}

// The colour at the first corner.
kernel void paint(global const rc_vertex *mesh, global const rc_material *mesh_materials,
                  global const rc_textures *mesh_textures, global float3 *out) {
    out[get_global_id(0)] =
        rc_material_bsdf(mesh_materials + mesh->material, mesh_textures, mesh->uv, mesh->color).color;
}
