#include "expect.h"
#include <runcl/matrix.h>
#include <runcl/ray.h>
#include <runcl/sdf.h>

#define NEAR_MAT3(got, wanted)                                                                               \
    for (int i = 0; i < 3; i++) NEAR3((got).column[i], (wanted).column[i])

static void check_transforms(Log *results) {
    const float3 x = V3(1, 0, 0), y = V3(0, 1, 0), z = V3(0, 0, 1), v = V3(2, -3, 5);
    const float quarter = M_PI_F / 2;
    NEAR2(rc_mat2_apply(rc_mat2_identity(), v.xy), v.xy);
    NEAR2(rc_mat2_apply(rc_mat2_scaling(V2(2, 3)), v.xy), V2(4, -9));
    NEAR2(rc_mat2_apply(rc_mat2_rotation(quarter), v.xy), V2(3, 2));
    NEAR2(rc_mat2_apply(rc_mat2_rotation(0.7f), v.xy), rc_rotate(v.xy, 0.7f));

    NEAR3(rc_mat3_apply(rc_mat3_identity(), v), v);
    NEAR3(rc_mat3_apply(rc_mat3_rotation_x(quarter), v), V3(2, -5, -3));
    NEAR3(rc_mat3_apply(rc_mat3_rotation_y(quarter), v), V3(5, -3, -2));
    NEAR3(rc_mat3_apply(rc_mat3_rotation_z(quarter), v), V3(3, 2, 5));
    NEAR3(rc_mat3_apply(rc_mat3_rotation(V3(4, 4, 4), 2 * M_PI_F / 3), v), v.zxy);
    NEAR_MAT3(rc_mat3_rotation(x, 0.7f), rc_mat3_rotation_x(0.7f));
    NEAR_MAT3(rc_mat3_rotation(y, 0.7f), rc_mat3_rotation_y(0.7f));
    NEAR_MAT3(rc_mat3_rotation(z, 0.7f), rc_mat3_rotation_z(0.7f));

    rc_mat4 placed = rc_mat4_multiply(rc_mat4_translation(V3(10, 20, 30)), rc_mat4_scaling(V3(2, 3, 4)));
    NEAR3(rc_mat4_apply_point(placed, v), V3(14, 11, 50));
    NEAR3(rc_mat4_apply_direction(placed, v), V3(4, -9, 20));
    NEAR3(rc_mat4_apply_point(rc_mat4_affine(rc_mat3_rotation_z(quarter), x), v), V3(4, 2, 5));
    rc_mat4 projection = rc_mat4_identity();
    projection.column[2].w = 1;
    NEAR3(rc_mat4_apply_point(projection, v), v / 6);
}

static void check_cameras(Log *results) {
    const float3 x = V3(1, 0, 0), y = V3(0, 1, 0), z = V3(0, 0, 1), eye = V3(1, 2, 3);
    NEAR_MAT3(rc_mat3_look_at(eye, eye - 5 * z, y), rc_mat3_identity());
    NEAR_MAT3(rc_mat3_look_at(eye, eye + y, 3 * z), rc_mat3_new(x, z, -y));
    NEAR(rc_mat3_determinant(rc_mat3_look_at(eye, eye + x, x)), 1);
    NEAR(rc_mat3_determinant(rc_mat3_look_at(eye, 3 * eye, eye)), 1);
    const float3 targets[] = {V3(4, 6, -2), eye - y, eye + y};
    for (int i = 0; i < 3; i++)
        NEAR3(rc_mat3_apply(rc_mat3_look_at(eye, targets[i], y), V3(2, 2, -1) / 3),
              rc_camera_ray(V2(2, 2), eye, targets[i], 90).direction);
    NEAR3(rc_mat4_apply_point(rc_mat4_view(eye, V3(4, 6, 3), y), V3(4, 6, 3)), V3(0, 0, -5));
    NEAR3(rc_mat4_apply_point(rc_mat4_view(eye, eye + x, y), eye + V3(5, 1, 2)), V3(2, 1, -5));
}

static void check_quaternions(Log *results) {
    const float3 axis = V3(1, -2, 3), other = V3(4, 1, 0), v = V3(0.2f, -0.3f, 0.5f);
    float4 a = rc_quat_rotation(axis, 0.4f), b = rc_quat_rotation(other, 2);
    NEAR3(rc_quat_apply(rc_quat_rotation(V3(0, 0, 2), M_PI_F / 2), v), V3(0.3f, 0.2f, 0.5f));
    NEAR_MAT3(rc_quat_to_mat3(rc_quat_multiply(a, b)),
              rc_mat3_multiply(rc_mat3_rotation(axis, 0.4f), rc_mat3_rotation(other, 2)));
    // From 0.4 to 2.4, to the same rotation written another way, to nearly itself, and to itself.
    const float ends[] = {2.4f, 2.4f - 2 * M_PI_F, 0.4008f, 0.4f}, quarters[] = {0.9f, 0.9f, 0.4002f, 0.4f};
    for (int end = 0; end < 4; end++)
        NEAR_MAT3(rc_quat_to_mat3(rc_quat_slerp(a, rc_quat_rotation(axis, ends[end]), 0.25f)),
                  rc_mat3_rotation(axis, quarters[end]));
}
