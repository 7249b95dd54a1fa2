// Matrices and rotations. As in GLSL, a matrix is made of columns and acts on a vector to its right, so the
// product of a and b applies b first. The axes are right-handed. Angles are in radians, and turn
// anticlockwise when the axis points at the viewer.
#pragma once

typedef struct {
    float2 column[2];
} rc_mat2;

typedef struct {
    float3 column[3];
} rc_mat3;

typedef struct {
    float4 column[4];
} rc_mat4;

// 2x2

static inline rc_mat2 rc_mat2_new(float2 x, float2 y) {
    rc_mat2 m;
    m.column[0] = x;
    m.column[1] = y;
    return m;
}

static inline rc_mat2 rc_mat2_scaling(float2 factors) {
    return rc_mat2_new((float2)(factors.x, 0), (float2)(0, factors.y));
}

static inline rc_mat2 rc_mat2_identity(void) {
    return rc_mat2_scaling((float2)(1));
}

static inline float2 rc_mat2_apply(rc_mat2 m, float2 v) {
    return m.column[0] * v.x + m.column[1] * v.y;
}

// GLSL's v * m.
static inline float2 rc_mat2_apply_transposed(rc_mat2 m, float2 v) {
    return (float2)(dot(m.column[0], v), dot(m.column[1], v));
}

static inline rc_mat2 rc_mat2_multiply(rc_mat2 a, rc_mat2 b) {
    return rc_mat2_new(rc_mat2_apply(a, b.column[0]), rc_mat2_apply(a, b.column[1]));
}

static inline rc_mat2 rc_mat2_transpose(rc_mat2 m) {
    float2 x = m.column[0], y = m.column[1];
    return rc_mat2_new((float2)(x.x, y.x), (float2)(x.y, y.y));
}

static inline float rc_mat2_determinant(rc_mat2 m) {
    return m.column[0].x * m.column[1].y - m.column[1].x * m.column[0].y;
}

// Each inverse divides by the determinant, so it is not finite where that is 0.
static inline rc_mat2 rc_mat2_inverse(rc_mat2 m) {
    float2 x = m.column[0], y = m.column[1];
    float determinant = rc_mat2_determinant(m);
    return rc_mat2_new((float2)(y.y, -x.y) / determinant, (float2)(-y.x, x.x) / determinant);
}

static inline rc_mat2 rc_mat2_rotation(float angle) {
    float c = cos(angle), s = sin(angle);
    return rc_mat2_new((float2)(c, s), (float2)(-s, c));
}

// 3x3

static inline rc_mat3 rc_mat3_new(float3 x, float3 y, float3 z) {
    rc_mat3 m;
    m.column[0] = x;
    m.column[1] = y;
    m.column[2] = z;
    return m;
}

static inline rc_mat3 rc_mat3_scaling(float3 factors) {
    return rc_mat3_new((float3)(factors.x, 0, 0), (float3)(0, factors.y, 0), (float3)(0, 0, factors.z));
}

static inline rc_mat3 rc_mat3_identity(void) {
    return rc_mat3_scaling((float3)(1));
}

static inline float3 rc_mat3_apply(rc_mat3 m, float3 v) {
    return m.column[0] * v.x + m.column[1] * v.y + m.column[2] * v.z;
}

static inline float3 rc_mat3_apply_transposed(rc_mat3 m, float3 v) {
    return (float3)(dot(m.column[0], v), dot(m.column[1], v), dot(m.column[2], v));
}

static inline rc_mat3 rc_mat3_multiply(rc_mat3 a, rc_mat3 b) {
    return rc_mat3_new(rc_mat3_apply(a, b.column[0]), rc_mat3_apply(a, b.column[1]),
                       rc_mat3_apply(a, b.column[2]));
}

static inline rc_mat3 rc_mat3_transpose(rc_mat3 m) {
    float3 x = m.column[0], y = m.column[1], z = m.column[2];
    return rc_mat3_new((float3)(x.x, y.x, z.x), (float3)(x.y, y.y, z.y), (float3)(x.z, y.z, z.z));
}

static inline float rc_mat3_determinant(rc_mat3 m) {
    return dot(m.column[0], cross(m.column[1], m.column[2]));
}

// Each row of the inverse is at right angles to two of the columns.
static inline rc_mat3 rc_mat3_inverse(rc_mat3 m) {
    float3 x = m.column[0], y = m.column[1], z = m.column[2];
    float determinant = rc_mat3_determinant(m);
    return rc_mat3_transpose(
        rc_mat3_new(cross(y, z) / determinant, cross(z, x) / determinant, cross(x, y) / determinant));
}

static inline rc_mat3 rc_mat3_rotation_x(float angle) {
    float c = cos(angle), s = sin(angle);
    return rc_mat3_new((float3)(1, 0, 0), (float3)(0, c, s), (float3)(0, -s, c));
}

static inline rc_mat3 rc_mat3_rotation_y(float angle) {
    float c = cos(angle), s = sin(angle);
    return rc_mat3_new((float3)(c, 0, -s), (float3)(0, 1, 0), (float3)(s, 0, c));
}

static inline rc_mat3 rc_mat3_rotation_z(float angle) {
    float c = cos(angle), s = sin(angle);
    return rc_mat3_new((float3)(c, s, 0), (float3)(-s, c, 0), (float3)(0, 0, 1));
}

// Rodrigues' formula. The axis may have any length but 0.
static inline rc_mat3 rc_mat3_rotation(float3 axis, float angle) {
    float c = cos(angle);
    float3 unit = normalize(axis), along = (1 - c) * unit, around = sin(angle) * unit;
    return rc_mat3_new(along * unit.x + (float3)(c, around.z, -around.y),
                       along * unit.y + (float3)(-around.z, c, around.x),
                       along * unit.z + (float3)(around.y, -around.x, c));
}

// The rotation of a camera that looks along its own -z: its columns point right, up and back. A camera that
// looks along `up` has its right as near to x as it can, as in rc_camera_ray.
static inline rc_mat3 rc_mat3_look_at(float3 eye, float3 target, float3 up) {
    const float parallel = 1e-12f; // the square of a sine that is only rounding
    float3 back = normalize(eye - target), right = cross(normalize(up), back);
    if (dot(right, right) < parallel) right = fabs(back.x) < 0.9f ? (float3)(1, 0, 0) : (float3)(0, 0, 1);
    right = normalize(right - dot(right, back) * back);
    return rc_mat3_new(right, cross(back, right), back);
}

// 4x4

static inline rc_mat4 rc_mat4_new(float4 x, float4 y, float4 z, float4 w) {
    rc_mat4 m;
    m.column[0] = x;
    m.column[1] = y;
    m.column[2] = z;
    m.column[3] = w;
    return m;
}

// Applies `linear`, and then moves by `offset`.
static inline rc_mat4 rc_mat4_affine(rc_mat3 linear, float3 offset) {
    return rc_mat4_new((float4)(linear.column[0], 0), (float4)(linear.column[1], 0),
                       (float4)(linear.column[2], 0), (float4)(offset, 1));
}

static inline rc_mat4 rc_mat4_translation(float3 offset) {
    return rc_mat4_affine(rc_mat3_identity(), offset);
}

static inline rc_mat4 rc_mat4_scaling(float3 factors) {
    return rc_mat4_affine(rc_mat3_scaling(factors), (float3)(0));
}

static inline rc_mat4 rc_mat4_identity(void) {
    return rc_mat4_scaling((float3)(1));
}

static inline float4 rc_mat4_apply(rc_mat4 m, float4 v) {
    return m.column[0] * v.x + m.column[1] * v.y + m.column[2] * v.z + m.column[3] * v.w;
}

static inline float4 rc_mat4_apply_transposed(rc_mat4 m, float4 v) {
    return (float4)(dot(m.column[0], v), dot(m.column[1], v), dot(m.column[2], v), dot(m.column[3], v));
}

// Divides by w, so that a projection works too.
static inline float3 rc_mat4_apply_point(rc_mat4 m, float3 point) {
    float4 moved = rc_mat4_apply(m, (float4)(point, 1));
    return moved.xyz / moved.w;
}

static inline float3 rc_mat4_apply_direction(rc_mat4 m, float3 direction) {
    return rc_mat4_apply(m, (float4)(direction, 0)).xyz;
}

static inline rc_mat4 rc_mat4_multiply(rc_mat4 a, rc_mat4 b) {
    return rc_mat4_new(rc_mat4_apply(a, b.column[0]), rc_mat4_apply(a, b.column[1]),
                       rc_mat4_apply(a, b.column[2]), rc_mat4_apply(a, b.column[3]));
}

static inline rc_mat4 rc_mat4_transpose(rc_mat4 m) {
    float4 x = m.column[0], y = m.column[1], z = m.column[2], w = m.column[3];
    return rc_mat4_new((float4)(x.x, y.x, z.x, w.x), (float4)(x.y, y.y, z.y, w.y),
                       (float4)(x.z, y.z, z.z, w.z), (float4)(x.w, y.w, z.w, w.w));
}

// The cross product in four dimensions: its dot product with v is the determinant of (v, a, b, c).
static inline float4 rc__cross4(float4 a, float4 b, float4 c) {
    float3 bc = cross(b.xyz, c.xyz);
    return (float4)(a.w * bc + b.w * cross(c.xyz, a.xyz) + c.w * cross(a.xyz, b.xyz), -dot(a.xyz, bc));
}

static inline float rc_mat4_determinant(rc_mat4 m) {
    return dot(m.column[0], rc__cross4(m.column[1], m.column[2], m.column[3]));
}

static inline rc_mat4 rc_mat4_inverse(rc_mat4 m) {
    float4 x = m.column[0], y = m.column[1], z = m.column[2], w = m.column[3];
    float determinant = rc_mat4_determinant(m);
    return rc_mat4_transpose(rc_mat4_new(rc__cross4(y, z, w) / determinant, rc__cross4(z, x, w) / determinant,
                                         rc__cross4(x, y, w) / determinant,
                                         rc__cross4(y, x, z) / determinant));
}

// From the world to the space of the camera of rc_mat3_look_at, with the eye at the origin.
static inline rc_mat4 rc_mat4_view(float3 eye, float3 target, float3 up) {
    rc_mat3 turn = rc_mat3_transpose(rc_mat3_look_at(eye, target, up));
    return rc_mat4_affine(turn, -rc_mat3_apply(turn, eye));
}

// Quaternions, for blending rotations. Each is a float4 of length 1, with the real part in w.

static inline float4 rc_quat_rotation(float3 axis, float angle) {
    return (float4)(sin(angle / 2) * normalize(axis), cos(angle / 2));
}

static inline float4 rc_quat_multiply(float4 a, float4 b) {
    return (float4)(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

static inline float3 rc_quat_apply(float4 q, float3 v) {
    return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// Turns from a to b at an even pace, the shorter way round.
static inline float4 rc_quat_slerp(float4 a, float4 b, float t) {
    if (dot(a, b) < 0) b = -b;
    float angle = 2 * atan2(length(a - b), length(a + b)); // acos would lose small angles
    if (angle < 1e-3f) return normalize(a + t * (b - a));
    return normalize(sin((1 - t) * angle) * a + sin(t * angle) * b);
}

static inline rc_mat3 rc_quat_to_mat3(float4 q) {
    return rc_mat3_new(rc_quat_apply(q, (float3)(1, 0, 0)), rc_quat_apply(q, (float3)(0, 1, 0)),
                       rc_quat_apply(q, (float3)(0, 0, 1)));
}
