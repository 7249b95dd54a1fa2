// The passes that turn the input `mesh` into a tree of boxes, and the search for a ray's first triangle.
// Triangles are sorted along a space-filling curve, which lets each node find its children on its own
// (Karras, 2012). A work-item reads only what earlier launches wrote, or goes through atomics.
#pragma once
#include <runcl/atomic.h>
#include <runcl/ray.h>

#pragma runcl param z_up=0 range=0:1 help="1 for a mesh whose z axis points up"
#pragma runcl param crease=35 range=0:90 help="Faces that meet at fewer degrees than this look smooth"
#pragma runcl buffer bounds count=1
#pragma runcl buffer keys count=mesh_count/3
#pragma runcl buffer triangles count=mesh_count/3
#pragma runcl buffer nodes count=2*mesh_count/3
#pragma runcl buffer normals count=mesh_count
#pragma runcl pass clear_bounds once over=bounds
#pragma runcl pass find_bounds once over=keys
#pragma runcl pass make_keys once over=keys
#pragma runcl pass sort_keys once over=keys repeat=27
#pragma runcl pass link_nodes once over=keys
#pragma runcl pass fit_boxes once over=keys
#pragma runcl pass smooth_normals once over=normals

#define KEY_LEVELS 19
#define MAX_DEPTH 92 // one level for each of a key's 63 bits, and 27 for 2^27 equal keys

typedef struct {
    float3 low, high;
} Box;

typedef struct {
    float3 corners[3];
} Triangle;

typedef struct {
    ulong code;
    int triangle;
} Key;

// With n triangles, nodes 0 to n - 2 have two children, and node n - 1 + i holds triangle i. The root is 0.
typedef struct {
    Box box;
    int left, right, parent;
} Node;

typedef struct {
    int count;
    global const Triangle *triangles;
    global const Node *nodes;
} Tree;

static float largest(float3 v) {
    return max(v.x, max(v.y, v.z));
}

static Box box_around(Triangle t) {
    Box box = {min(t.corners[0], min(t.corners[1], t.corners[2])),
               max(t.corners[0], max(t.corners[1], t.corners[2]))};
    return box;
}

static void empty_box(global Box *box) {
    box->low = (float3)(MAXFLOAT);
    box->high = (float3)(-MAXFLOAT);
}

// Returns whether the box had to grow to hold the part.
static bool grow_box(global Box *box, Box part) {
    global float *low = (global float *)&box->low, *high = (global float *)&box->high;
    float3 old_low = (float3)(rc_atomic_min(low, part.low.x), rc_atomic_min(low + 1, part.low.y),
                              rc_atomic_min(low + 2, part.low.z));
    float3 old_high = (float3)(rc_atomic_max(high, part.high.x), rc_atomic_max(high + 1, part.high.y),
                               rc_atomic_max(high + 2, part.high.z));
    return any(part.low < old_low) || any(part.high > old_high);
}

static Triangle read_triangle(global const float3 *mesh, int i, int z_up) {
    Triangle t;
    for (int k = 0; k < 3; k++) {
        float3 p = mesh[3 * i + k];
        t.corners[k] = z_up ? (float3)(p.x, p.z, -p.y) : p;
    }
    return t;
}

// Centres the mesh, and scales its longest side to reach from -1 to 1.
static float3 fit_point(float3 point, Box bounds) {
    float3 reach = (bounds.high - bounds.low) / 2;
    return (point - bounds.low - reach) / max(largest(reach), 1e-30f);
}

// Of length 1, or 0 if the triangle has no area.
static float3 face_normal(Triangle t) {
    float3 normal = cross(t.corners[1] - t.corners[0], t.corners[2] - t.corners[0]);
    return normal * rsqrt(max(dot(normal, normal), FLT_MIN));
}

kernel void clear_bounds(global Box *bounds) {
    empty_box(bounds);
}

kernel void find_bounds(global const float3 *mesh, int z_up, global Box *bounds) {
    grow_box(bounds, box_around(read_triangle(mesh, get_global_id(0), z_up)));
}

// A Morton code: the bits of the centre's x, y and z in turn. Every third level adds a bit that sets apart
// triangles too large for that level's cells, which would swell the boxes of their small neighbours.
kernel void make_keys(global const float3 *mesh, int z_up, global const Box *bounds, global Key *keys) {
    int i = get_global_id(0);
    Box box = box_around(read_triangle(mesh, i, z_up));
    box.low = fit_point(box.low, *bounds), box.high = fit_point(box.high, *bounds);
    float3 centre = clamp((box.low + box.high) / 4 + 0.5f, 0.0f, 0.999999f);
    uint3 cell = convert_uint3(centre * (float)(1 << KEY_LEVELS));
    ulong code = 0;
    for (int level = 0; level < KEY_LEVELS; level++) {
        if (level % 3 == 1) code = code << 1 | (largest(box.high - box.low) > 2.0f / (1 << level));
        uint3 bits = cell >> (uint)(KEY_LEVELS - 1 - level) & 1u;
        code = code << 3 | bits.x << 2 | bits.y << 1 | bits.z;
    }
    keys[i].code = code;
    keys[i].triangle = i;
}

// A round of merge sort: sorted runs of 2^iteration keys are joined in pairs. A key's new place is its place
// in its own run, plus the number of keys in the other run that come before it.
kernel void sort_keys(global const Key *keys_prev, global Key *keys, int keys_count, int iteration) {
    int i = get_global_id(0), run = 1 << iteration;
    int other = min((i & -run) ^ run, keys_count), low = other, high = min(other + run, keys_count);
    ulong code = keys_prev[i].code;
    while (low < high) {
        int middle = (low + high) / 2;
        if (keys_prev[middle].code < code + (middle < i)) // equal keys keep their order
            low = middle + 1;
        else
            high = middle;
    }
    int place = (i & ~run) + low - other;
    keys[place].code = code;
    keys[place].triangle = keys_prev[i].triangle;
}

// How many leading bits two keys share, or -1 beyond the ends. Equal keys go on with their places.
static int shared_bits(global const Key *keys, int count, int i, int j) {
    if (j < 0 || j >= count) return -1;
    ulong difference = keys[i].code ^ keys[j].code;
    return difference ? (int)clz(difference) : 64 + (int)clz((uint)(i ^ j));
}

// The farthest key from i, going one way, that shares more than so many bits with it.
static int farthest_sharing(global const Key *keys, int count, int i, int way, int bits) {
    int stride = 1, j = i;
    while (shared_bits(keys, count, i, i + way * stride) > bits) stride *= 2;
    while (stride /= 2)
        if (shared_bits(keys, count, i, j + way * stride) > bits) j += way * stride;
    return j;
}

// Node i covers a range of keys that has i at one end, and splits it at the first bit in which they differ.
kernel void link_nodes(global const float3 *mesh, int z_up, global const Box *bounds, global const Key *keys,
                       int keys_count, global Triangle *triangles, global Node *nodes) {
    int i = get_global_id(0), leaves = keys_count - 1;
    Triangle t = read_triangle(mesh, keys[i].triangle, z_up);
    for (int k = 0; k < 3; k++) triangles[i].corners[k] = fit_point(t.corners[k], *bounds);
    empty_box(&nodes[leaves + i].box);
    if (i == leaves) return;
    int before = shared_bits(keys, keys_count, i, i - 1), after = shared_bits(keys, keys_count, i, i + 1);
    int way = after > before ? 1 : -1;
    int end = farthest_sharing(keys, keys_count, i, way, min(before, after));
    int split =
        farthest_sharing(keys, keys_count, i, way, shared_bits(keys, keys_count, i, end)) + min(way, 0);
    int left = split + (split == min(i, end) ? leaves : 0);
    int right = split + 1 + (split + 1 == max(i, end) ? leaves : 0);
    empty_box(&nodes[i].box);
    nodes[i].left = left;
    nodes[i].right = right;
    nodes[left].parent = nodes[right].parent = i;
}

// Each triangle carries its box towards the root. Where a box is large enough already, whoever made it so
// is on the way up, and this one can stop.
kernel void fit_boxes(global const Triangle *triangles, int triangles_count, global Node *nodes) {
    Box box = box_around(triangles[get_global_id(0)]);
    box.low -= 2e-6f, box.high += 2e-6f; // more than a ray's rounding error
    int node = triangles_count - 1 + get_global_id(0);
    while (grow_box(&nodes[node].box, box) && node != 0) node = nodes[node].parent;
}

// A corner's normal is the mean of those of the faces that share it, but for faces beyond a crease.
kernel void smooth_normals(global const Triangle *triangles, int triangles_count, global const Node *nodes,
                           float crease, global float3 *normals) {
    int i = get_global_id(0), waiting[MAX_DEPTH], count = 1, leaves = triangles_count - 1;
    float3 corner = triangles[i / 3].corners[i % 3], own = face_normal(triangles[i / 3]), sum = 1e-3f * own;
    float least_cosine = cos(radians(crease));
    waiting[0] = 0;
    for (int faces = 0; count > 0 && faces < 256;) { // the limit is for the hub of a huge fan
        int node = waiting[--count];
        if (any(corner < nodes[node].box.low) || any(corner > nodes[node].box.high)) continue;
        if (node < leaves) {
            waiting[count++] = nodes[node].left;
            waiting[count++] = nodes[node].right;
            continue;
        }
        Triangle t = triangles[node - leaves];
        float3 normal = face_normal(t);
        for (int k = 0; k < 3; k++)
            if (all(t.corners[k] == corner) && dot(normal, own) > least_cosine) sum += normal;
        faces++;
    }
    normals[i] = sum * rsqrt(max(dot(sum, sum), FLT_MIN));
}

typedef struct {
    float distance;
    int triangle; // -1 for none
    float2 weights;
} Hit;

static void try_triangle(const Tree *tree, int i, rc_ray ray, Hit *hit) {
    global const float3 *corners = tree->triangles[i].corners;
    float2 weights = (float2)(0);
    float t = rc_hit_triangle(ray, corners[0], corners[1], corners[2], &weights);
    if (t < hit->distance) hit->distance = t, hit->triangle = i, hit->weights = weights;
}

// Where the ray enters the box, or RC_MISS if not before `limit`. `inverse` is 1 / its direction.
static float box_entry(global const Box *box, float3 origin, float3 inverse, float limit) {
    float3 a = (box->low - origin) * inverse, b = (box->high - origin) * inverse;
    float entry = max(largest(min(a, b)), 0.0f), leave = min(-largest(-max(a, b)), limit);
    return entry <= leave ? entry : RC_MISS;
}

// Makes `hit` the nearest one, or, if `any_will_do`, any that is nearer than it.
static void search_tree(const Tree *tree, rc_ray ray, bool any_will_do, Hit *hit) {
    float3 inverse = 1 / select(ray.direction, (float3)(1e-20f), fabs(ray.direction) < 1e-20f);
    int waiting[MAX_DEPTH], count = 0, node = 0, leaves = tree->count - 1;
    if (box_entry(&tree->nodes->box, ray.origin, inverse, hit->distance) == RC_MISS) return;
    for (;;) {
        if (node >= leaves) {
            try_triangle(tree, node - leaves, ray, hit);
            if (any_will_do && hit->triangle >= 0) return;
        } else {
            int left = tree->nodes[node].left, right = tree->nodes[node].right;
            float to_left = box_entry(&tree->nodes[left].box, ray.origin, inverse, hit->distance);
            float to_right = box_entry(&tree->nodes[right].box, ray.origin, inverse, hit->distance);
            node = to_left <= to_right ? left : right;
            if (max(to_left, to_right) < RC_MISS) waiting[count++] = left + right - node;
            if (min(to_left, to_right) < RC_MISS) continue;
        }
        if (count == 0) return;
        node = waiting[--count];
    }
}
