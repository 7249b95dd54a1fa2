// A pass that gives smooth normals to a mesh whose file has none. It finds a corner's neighbours in the tree
// of <runcl/mesh.h>.
#pragma once
#include <runcl/mesh.h>

#pragma runcl param crease=35 range=0:90 help="Faces that meet at fewer degrees than this look smooth"
#pragma runcl buffer normals count=mesh_count
#pragma runcl pass smooth_normals once over=normals

#define MAX_FACES 256 // around one corner; the limit is for the hub of a huge fan

static bool box_holds(float2 x, float2 y, float2 z, float3 point) {
    return all((float3)(x.x, y.x, z.x) <= point) && all(point <= (float3)(x.y, y.y, z.y));
}

// A corner's normal is the mean of those of the faces that share it, but for faces beyond a crease.
kernel void smooth_normals(RC_MESH_ARGUMENTS, float crease, global float3 *normals) {
    rc_mesh tree = RC_MESH;
    int i = get_global_id(0), waiting[RC_MESH_DEPTH], count = 1;
    float3 corner = mesh[i].position, own = rc_mesh_surface(&tree, i / 3, (float2)(0)).face_normal,
           sum = 1e-3f * own;
    float least_cosine = cos(radians(crease));
    waiting[0] = 0;
    for (int faces = 0; count > 0 && faces < MAX_FACES;) {
        int next = waiting[--count];
        if (next >= 0) {
            rc_node node = mesh_nodes[next];
            if (box_holds(node.x.lo, node.y.lo, node.z.lo, corner)) waiting[count++] = node.left;
            if (box_holds(node.x.hi, node.y.hi, node.z.hi, corner)) waiting[count++] = node.right;
            continue;
        }
        int triangle = as_int(mesh_leaves[~next].x.w);
        float3 normal = rc_mesh_surface(&tree, triangle, (float2)(0)).face_normal;
        for (int k = 0; k < 3; k++)
            if (all(mesh[3 * triangle + k].position == corner) && dot(normal, own) > least_cosine)
                sum += normal;
        faces++;
    }
    normals[i] = normalize(sum);
}
