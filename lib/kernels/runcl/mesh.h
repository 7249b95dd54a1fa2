// Rays against the input `mesh`, in the file's own coordinates and triangle numbers. The include brings the
// passes and buffers of a tree, and a kernel takes them like this:
//     kernel void render(int width, int height, global float3 *out, RC_MESH_ARGUMENTS) {
//         rc_mesh scene = RC_MESH;
#pragma once
#include <runcl/mesh_build.h>

typedef struct {
    global const rc_vertex *corners;
    global const rc_node *nodes;
    global const rc_leaf *leaves;
    int triangles;
    float reach; // the largest coordinate, without its sign
} rc_mesh;

#define RC_MESH_ARGUMENTS                                                                                    \
    global const rc_vertex *mesh, int mesh_count, global const rc_node *mesh_nodes,                          \
        global const rc_leaf *mesh_leaves
#define RC_MESH rc__mesh_new(mesh, mesh_count, mesh_nodes, mesh_leaves)

typedef struct {
    float distance; // RC_MISS if there is no hit
    int triangle;   // -1 if there is no hit
    float2 weights; // of the triangle's second and third corners
} rc_hit;

// Both normals have length 1, and are those of the triangle's front, whichever side the ray has come from.
typedef struct {
    float3 point, face_normal, normal;
    float4 color;
    float2 uv;
    int material;
    float margin; // more than the rounding error of the point
} rc_surface;

static inline rc_mesh rc__mesh_new(global const rc_vertex *corners, int count, global const rc_node *nodes,
                                   global const rc_leaf *leaves) {
    rc_mesh mesh;
    mesh.corners = corners, mesh.nodes = nodes, mesh.leaves = leaves, mesh.triangles = count / 3;
    float4 ends = max(nodes->x * (float4)(-1, 1, -1, 1),
                      max(nodes->y * (float4)(-1, 1, -1, 1), nodes->z * (float4)(-1, 1, -1, 1)));
    mesh.reach = max(max(ends.x, ends.y), max(ends.z, ends.w));
    return mesh;
}

// On PoCL a builtin is a call, and nothing is inlined unless it is forced.
#define RC__FORCED static inline __attribute__((always_inline))

RC__FORCED float rc__least(float a, float b) {
#ifdef __NV_CL_C_VERSION
    return fmin(a, b);
#else
    return a < b ? a : b;
#endif
}

RC__FORCED float rc__most(float a, float b) {
    return -rc__least(-a, -b);
}

// Where a ray enters a box, from the distances to its pairs of sides; RC_MISS if it does not before `limit`.
RC__FORCED float rc__entry(float2 x, float2 y, float2 z, float limit) {
    float entry =
        rc__most(rc__most(rc__least(x.x, x.y), rc__least(y.x, y.y)), rc__most(rc__least(z.x, z.y), 0));
    float leave =
        rc__least(rc__least(rc__most(x.x, x.y), rc__most(y.x, y.y)), rc__least(rc__most(z.x, z.y), limit));
    return entry <= leave ? entry : RC_MISS;
}

// Looks at the triangle along the ray, as Woop, Benthin and Wald do (2013). Two triangles see a shared edge
// with the same two products, and only compare them, so no ray passes between. Returns whether the hit is
// nearer.
RC__FORCED bool rc__try_leaf(global const rc_leaf *leaf, float3 origin, float3 direction, float3 across,
                             float3 up, rc_hit *hit) {
    float4 xs = leaf->x;
    float3 x = xs.xyz - origin.x, y = leaf->y.xyz - origin.y, z = leaf->z.xyz - origin.z;
    float3 u = x * across.x + y * across.y + z * across.z, v = x * up.x + y * up.y + z * up.z;
    float3 first = u.yzx * v.zxy, second = u.zxy * v.yzx;
    bool has_left = (first.x < second.x) | (first.y < second.y) | (first.z < second.z);
    bool has_right = (first.x > second.x) | (first.y > second.y) | (first.z > second.z);
    if (has_left == has_right) return false;

    float3 areas = fabs(first - second), depths = x * direction.x + y * direction.y + z * direction.z;
    float3 weights = areas / (areas.x + areas.y + areas.z);
    float distance = weights.x * depths.x + weights.y * depths.y + weights.z * depths.z;
    if (!(distance > 0 && distance < hit->distance)) return false;
    hit->distance = distance, hit->triangle = as_int(xs.w), hit->weights = weights.yz;
    return true;
}

static inline rc_hit rc__search(const rc_mesh *mesh, rc_ray ray, float limit, bool any_will_do) {
    rc_hit hit;
    hit.distance = limit, hit.triangle = -1, hit.weights = (float2)(0);
    const float3 tiny = (float3)(1e-18f); // stands in for 0
    float3 inverse = 1 / select(ray.direction, tiny, fabs(ray.direction) < tiny);
    float3 across = rc_orient((float3)(1, 0, 0), ray.direction),
           up = rc_orient((float3)(0, 1, 0), ray.direction);
    // Boxes grow by more than either test can err.
    float growth = 0x1p-20f * (rc__largest(fabs(ray.origin)) + mesh->reach);
    float3 from_low = (ray.origin + growth) * inverse, from_high = (ray.origin - growth) * inverse;
    global const rc_node *nodes = mesh->nodes;
    global const rc_leaf *leaves = mesh->leaves;

    const int finished = INT_MIN;
    int waiting[RC_MESH_DEPTH], count = 1, next = 0;
    waiting[0] = finished;
    while (next != finished) {
        while (next >= 0) {
            global const rc_node *node = nodes + next;
            float4 x = node->x * inverse.x - (float4)(from_low.x, from_high.x, from_low.x, from_high.x);
            float4 y = node->y * inverse.y - (float4)(from_low.y, from_high.y, from_low.y, from_high.y);
            float4 z = node->z * inverse.z - (float4)(from_low.z, from_high.z, from_low.z, from_high.z);
            int left = node->left, right = node->right;
            float to_left = rc__entry(x.lo, y.lo, z.lo, hit.distance),
                  to_right = rc__entry(x.hi, y.hi, z.hi, hit.distance);
            next = to_left <= to_right ? left : right;
            if (rc__most(to_left, to_right) < RC_MISS) waiting[count++] = to_left <= to_right ? right : left;
            if (rc__least(to_left, to_right) == RC_MISS) next = waiting[--count];
        }
        if (next == finished) break;
        if (rc__try_leaf(leaves + ~next, ray.origin, ray.direction, across, up, &hit) && any_will_do) break;
        next = waiting[--count];
    }
    if (hit.triangle < 0) hit.distance = RC_MISS;
    return hit;
}

// The first triangle that the ray meets before `limit`, from either side. RC_MISS is no limit.
static inline rc_hit rc_mesh_nearest(const rc_mesh *mesh, rc_ray ray, float limit) {
    return rc__search(mesh, ray, limit, false);
}

// Any such triangle, which is quicker to find, and enough for a shadow.
static inline rc_hit rc_mesh_any(const rc_mesh *mesh, rc_ray ray, float limit) {
    return rc__search(mesh, ray, limit, true);
}

// A vector of length 1, or `otherwise` if it has no direction. It suits lengths of any size.
static inline float3 rc__direction_of(float3 v, float3 otherwise) {
    float largest = rc__largest(fabs(v));
    return largest > 1e-36f ? normalize(v / largest) : otherwise;
}

// The place on a triangle that has these weights, such as those of a hit.
static inline rc_surface rc_mesh_surface(const rc_mesh *mesh, int triangle, float2 weights) {
    global const rc_vertex *a = mesh->corners + 3 * triangle, *b = a + 1, *c = a + 2;
    float3 ab = b->position - a->position, ac = c->position - a->position;
    rc_surface surface;
    surface.point = a->position + weights.x * ab + weights.y * ac;
    surface.face_normal = rc__direction_of(cross(ab, ac), (float3)(0, 1, 0));
    surface.normal = rc__direction_of(a->normal + weights.x * (b->normal - a->normal) +
                                          weights.y * (c->normal - a->normal),
                                      surface.face_normal);
    if (dot(surface.normal, surface.face_normal) < 0) surface.normal = -surface.normal;
    surface.color = a->color + weights.x * (b->color - a->color) + weights.y * (c->color - a->color);
    surface.uv = a->uv + weights.x * (b->uv - a->uv) + weights.y * (c->uv - a->uv);
    surface.material = a->material;
    surface.margin =
        0x1p-20f * (dot(fabs(surface.face_normal), fabs(a->position)) + rc__largest(fabs(ab) + fabs(ac)));
    return surface;
}

// A ray that starts just off the surface, on the side to which it goes, and so cannot hit its own triangle.
static inline rc_ray rc_surface_ray(const rc_surface *surface, float3 direction) {
    float step = copysign(surface->margin, dot(direction, surface->face_normal));
    return rc_ray_new(surface->point + step * surface->face_normal, direction);
}

// The surface's normal as the material's normal map bends it, with the tangent along the triangle's u.
static inline float3 rc_mesh_mapped_normal(const rc_mesh *mesh, int triangle, const rc_surface *surface,
                                           global const rc_material *material,
                                           global const rc_textures *textures) {
    float3 normal = surface->normal;
    if (material->normal_texture < 0) return normal;
    global const rc_vertex *a = mesh->corners + 3 * triangle, *b = a + 1, *c = a + 2;
    float2 uv_b = b->uv - a->uv, uv_c = c->uv - a->uv;
    float handedness = sign(uv_b.x * uv_c.y - uv_b.y * uv_c.x);
    float3 along_u =
        handedness * (uv_c.y * (b->position - a->position) - uv_b.y * (c->position - a->position));
    float3 tangent = rc__direction_of(along_u - dot(along_u, normal) * normal, (float3)(0));
    float3 bend = 2 * rc_textures_read(textures, material->normal_texture, surface->uv).xyz - 1;
    return rc__direction_of(material->normal_scale *
                                    (bend.x * tangent + bend.y * handedness * cross(normal, tangent)) +
                                bend.z * normal,
                            normal);
}
