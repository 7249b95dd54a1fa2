// Structs whose layout a host program easily gets wrong.
#include "show.h"
#pragma runcl size 8x2

#define LIGHTS (1 + 1)
#define PACKED __attribute__((packed))
#define REAL float
#define POINT struct Point
#define scale(x) (2 * (x))

typedef struct {
    float radius;
    float3 centre;
    uchar kind;
    float3 colour;
} Sphere;

struct Point {
    short x, y;
};

typedef enum { MATTE, MIRROR = 5, GLASS, HOLE = -1 } Material;

typedef struct Scene {
    char id;
    struct {
        float2 at;
        REAL scale, length;
    } camera;
    Sphere lights[LIGHTS];
    int grid[2][3];
    POINT corner;
    Material material;
    union {
        uint bits;
        float number;
    };
    const volatile uchar on;
} Scene;

typedef struct PACKED {
    uchar tag;
    float value;
    short tail;
} Tight;

typedef struct {
    bool first;
    int far __attribute__((aligned(64)));
} Loose;

#ifdef WIDE
typedef long Index;
#else
typedef uchar Index;
#endif

typedef struct {
    Index index;
#ifdef WIDE
    float extra;
#endif
    float last;
} Variant;

typedef struct {
    float3 a, b, c;
} Triangle;

typedef sampler_t Sampler;

typedef struct {
    float spacing, gap;
} Grid;
#define spacing 3

kernel void spheres(constant Sphere *list, int list_count, global float *out) {
    Sphere last = list[list_count - 1];
    SHOW(list_count, last.radius, last.centre.x, last.centre.z, last.kind, last.colour.x, last.colour.y);
}

kernel void nested(Scene scene, global float *out) {
    SHOW(scene.id, scene.camera.at.y, scene.camera.scale, scene.camera.length, scene.lights[1].centre.y,
         scene.grid[1][2], scene.corner.y, scene.material, scene.number, scene.on);
}

kernel void attributes(global const Tight *tight, global const Loose *loose, global float *out) {
    SHOW(tight[1].tag, tight[1].value, tight[1].tail, loose[1].first, loose[1].far);
}

kernel void tags(global const struct Point *points, struct Point origin, Material material,
                 global float *out) {
    SHOW(points[1].x, points[1].y, origin.x, origin.y, material);
}

kernel void variant(global const Variant *items, global float *out) {
    SHOW(items[1].index, items[1].last, sizeof(Variant));
}

kernel void shadowed(Grid grid, global float *out) {
    SHOW(grid.gap, spacing);
}

kernel void aliased(Sampler sampler, global float *out) {
    SHOW(0);
}

kernel void triangles(global const Triangle *mesh, int mesh_count, global float *out) {
    SHOW(mesh_count, mesh[0].a.x, mesh[0].b.x, mesh[0].c.y, mesh[mesh_count - 1].c.z);
}
