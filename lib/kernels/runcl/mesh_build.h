// The passes with which <runcl/mesh.h> builds its tree of boxes. Triangles are sorted along a space-filling
// curve, which lets each node find its children on its own (Karras, 2012). A work-item reads only what
// earlier launches wrote, or goes through atomics.
#pragma once
#include <runcl/atomic.h>
#include <runcl/scene.h>

#pragma runcl buffer mesh_bounds count=1
#pragma runcl buffer mesh_keys count=mesh_count/3
#pragma runcl buffer mesh_nodes count=mesh_count/3
#pragma runcl buffer mesh_leaves count=mesh_count/3
#pragma runcl pass rc_mesh_clear once over=mesh_bounds
#pragma runcl pass rc_mesh_measure once over=mesh_count/192
#pragma runcl pass rc_mesh_key once over=mesh_keys
#pragma runcl pass rc_mesh_sort once over=mesh_keys repeat=27
#pragma runcl pass rc_mesh_link once over=mesh_keys
#pragma runcl pass rc_mesh_fit once over=mesh_keys

#define RC__KEY_LEVELS 19
#define RC_MESH_DEPTH 92 // one level for each of a key's 63 bits, and 27 for 2^27 equal keys

// Node 0 is the root. A child below 0 is the complement of a leaf's number.
typedef struct {
    float4 x, y, z; // the low and high ends of the left child's box, and then of the right one's
    int left, right;
    int parent; // twice its number, plus 1 for its right child
} rc_node;

// A triangle's three corners. x.w has the bits of its number in the file.
typedef struct {
    float4 x, y, z;
} rc_leaf;

typedef struct {
    float3 low, high;
} rc__box;

typedef struct {
    ulong code;
    int triangle, parent;
} rc__key;

static inline rc__box rc__box_of(global const rc_vertex *corners) {
    rc__box box;
    box.low = min(corners[0].position, min(corners[1].position, corners[2].position));
    box.high = max(corners[0].position, max(corners[1].position, corners[2].position));
    return box;
}

static inline float rc__largest(float3 v) {
    return max(v.x, max(v.y, v.z));
}

kernel void rc_mesh_clear(global rc__box *mesh_bounds) {
    mesh_bounds->low = (float3)(MAXFLOAT);
    mesh_bounds->high = (float3)(-MAXFLOAT);
}

kernel void rc_mesh_measure(global const rc_vertex *mesh, int mesh_count, global rc__box *mesh_bounds) {
    int first = 192 * (int)get_global_id(0);
    float3 low = mesh[first].position, high = low;
    for (int i = first; i < min(first + 192, mesh_count); i++)
        low = min(low, mesh[i].position), high = max(high, mesh[i].position);
    global float *lows = (global float *)&mesh_bounds->low, *highs = (global float *)&mesh_bounds->high;
    rc_atomic_min(lows, low.x), rc_atomic_min(lows + 1, low.y), rc_atomic_min(lows + 2, low.z);
    rc_atomic_max(highs, high.x), rc_atomic_max(highs + 1, high.y), rc_atomic_max(highs + 2, high.z);
}

// A Morton code: the bits of the centre's x, y and z in turn. Every third level adds a bit that sets apart
// triangles too large for that level's cells, which would swell the boxes of their small neighbours.
kernel void rc_mesh_key(global const rc_vertex *mesh, global const rc__box *mesh_bounds,
                        global rc__key *mesh_keys) {
    int i = get_global_id(0);
    rc__box box = rc__box_of(mesh + 3 * i);
    float scale = 1 / max(rc__largest(mesh_bounds->high - mesh_bounds->low), 1e-30f);
    float size = rc__largest(box.high - box.low) * scale;
    float3 centre = clamp(((box.low + box.high) / 2 - mesh_bounds->low) * scale, 0.0f, 0.999999f);
    uint3 cell = convert_uint3(centre * (float)(1 << RC__KEY_LEVELS));
    ulong code = 0;
    for (int level = 0; level < RC__KEY_LEVELS; level++) {
        if (level % 3 == 1) code = code << 1 | (size > 1.0f / (1 << level));
        uint3 bits = cell >> (uint)(RC__KEY_LEVELS - 1 - level) & 1u;
        code = code << 3 | bits.x << 2 | bits.y << 1 | bits.z;
    }
    mesh_keys[i].code = code;
    mesh_keys[i].triangle = i;
}

// A round of merge sort: sorted runs of 2^iteration keys are joined in pairs. A key's new place is its place
// in its own run, plus the number of keys in the other run that come before it.
kernel void rc_mesh_sort(global const rc__key *mesh_keys_prev, global rc__key *mesh_keys, int mesh_keys_count,
                         int iteration) {
    int i = get_global_id(0), run = 1 << iteration;
    int other = min((i & -run) ^ run, mesh_keys_count), low = other, high = min(other + run, mesh_keys_count);
    ulong code = mesh_keys_prev[i].code;
    while (low < high) {
        int middle = (low + high) / 2;
        if (mesh_keys_prev[middle].code < code + (middle < i)) // equal keys keep their order
            low = middle + 1;
        else
            high = middle;
    }
    int place = (i & ~run) + low - other;
    mesh_keys[place].code = code;
    mesh_keys[place].triangle = mesh_keys_prev[i].triangle;
}

// How many leading bits two keys share, or -1 beyond the ends. Equal keys go on with their places.
static inline int rc__shared_bits(global const rc__key *keys, int count, int i, int j) {
    if (j < 0 || j >= count) return -1;
    ulong difference = keys[i].code ^ keys[j].code;
    return difference ? (int)clz(difference) : 64 + (int)clz((uint)(i ^ j));
}

// The farthest key from i, going one way, that shares more than so many bits with it.
static inline int rc__farthest_sharing(global const rc__key *keys, int count, int i, int way, int bits) {
    int stride = 1, j = i;
    while (rc__shared_bits(keys, count, i, i + way * stride) > bits) stride *= 2;
    while (stride /= 2)
        if (rc__shared_bits(keys, count, i, j + way * stride) > bits) j += way * stride;
    return j;
}

// Node i covers a range of keys that has i at one end, and splits it at the first bit in which they differ.
kernel void rc_mesh_link(global rc__key *mesh_keys, int mesh_keys_count, global rc_node *mesh_nodes) {
    int i = get_global_id(0), count = mesh_keys_count;
    global rc_node *node = mesh_nodes + i;
    node->x = node->y = node->z = (float4)(1e30f, -1e30f, 1e30f, -1e30f);
    node->left = node->right = ~0; // which a single triangle keeps
    if (i == count - 1) return;
    int before = rc__shared_bits(mesh_keys, count, i, i - 1),
        after = rc__shared_bits(mesh_keys, count, i, i + 1);
    int way = after > before ? 1 : -1;
    int end = rc__farthest_sharing(mesh_keys, count, i, way, min(before, after));
    int split = rc__farthest_sharing(mesh_keys, count, i, way, rc__shared_bits(mesh_keys, count, i, end)) +
                min(way, 0);
    bool left_is_leaf = split == min(i, end), right_is_leaf = split + 1 == max(i, end);
    node->left = left_is_leaf ? ~split : split;
    node->right = right_is_leaf ? ~(split + 1) : split + 1;
    *(left_is_leaf ? &mesh_keys[split].parent : &mesh_nodes[split].parent) = 2 * i;
    *(right_is_leaf ? &mesh_keys[split + 1].parent : &mesh_nodes[split + 1].parent) = 2 * i + 1;
}

// Returns whether the two ends had to move apart.
static inline bool rc__widen(global float4 *axis, int side, float low, float high) {
    global float *ends = (global float *)axis + 2 * side;
    bool has_lowered = low < rc_atomic_min(ends, low);
    return (high > rc_atomic_max(ends + 1, high)) | has_lowered;
}

// Each triangle carries its box towards the root. Where a box is large enough already, whoever made it so
// is on the way up, and this one can stop.
kernel void rc_mesh_fit(global const rc_vertex *mesh, global const rc__key *mesh_keys,
                        global rc_node *mesh_nodes, global rc_leaf *mesh_leaves) {
    int i = get_global_id(0), triangle = mesh_keys[i].triangle;
    float3 a = mesh[3 * triangle].position, b = mesh[3 * triangle + 1].position,
           c = mesh[3 * triangle + 2].position;
    mesh_leaves[i].x = (float4)(a.x, b.x, c.x, as_float(triangle));
    mesh_leaves[i].y = (float4)(a.y, b.y, c.y, 0);
    mesh_leaves[i].z = (float4)(a.z, b.z, c.z, 0);
    rc__box box = rc__box_of(mesh + 3 * triangle);
    for (int place = mesh_keys[i].parent;; place = mesh_nodes[place / 2].parent) {
        global rc_node *node = mesh_nodes + place / 2;
        bool has_grown = rc__widen(&node->x, place % 2, box.low.x, box.high.x);
        has_grown |= rc__widen(&node->y, place % 2, box.low.y, box.high.y);
        has_grown |= rc__widen(&node->z, place % 2, box.low.z, box.high.z);
        if (!has_grown || place < 2) return;
    }
}
