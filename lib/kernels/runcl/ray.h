// Rays, a camera, intersections and optics. Directions and normals have length 1.
#pragma once

// The distance to what a ray does not hit. It is finite, so it survives -cl-finite-math-only.
#define RC_MISS MAXFLOAT

typedef struct {
    float3 origin, direction;
} rc_ray;

static inline rc_ray rc_ray_new(float3 origin, float3 direction) {
    rc_ray ray;
    ray.origin = origin;
    ray.direction = direction;
    return ray;
}

static inline float3 rc_ray_at(rc_ray ray, float t) {
    return ray.origin + t * ray.direction;
}

// The ray through `position` (see rc_position) of a pinhole camera whose picture is `fov` degrees high.
// The world is right-handed and y is up; seen from straight above or below, x points right.
static inline rc_ray rc_camera_ray(float2 position, float3 eye, float3 target, float fov) {
    float3 forward = normalize(target - eye);
    bool upright = forward.x != 0 || forward.z != 0;
    float3 right = upright ? normalize((float3)(-forward.z, 0, forward.x)) : (float3)(1, 0, 0);
    float2 film = position * tan(fov * (M_PI_F / 360));
    return rc_ray_new(eye, normalize(forward + film.x * right + film.y * cross(right, forward)));
}

// Each hit function gives the distance to the first surface ahead, from either side, or RC_MISS.

static inline float rc__first_ahead(float entry, float leave) {
    return entry > 0 ? entry : leave > 0 ? leave : RC_MISS;
}

// Measuring from the ray's closest approach keeps small, distant spheres round.
static inline float rc_hit_sphere(rc_ray ray, float3 center, float radius) {
    float3 to = center - ray.origin;
    float closest = dot(to, ray.direction);
    float3 aside = to - closest * ray.direction;
    float squared = radius * radius - dot(aside, aside);
    if (squared < 0) return RC_MISS;
    float reach = sqrt(squared);
    return rc__first_ahead(closest - reach, closest + reach);
}

// The plane of the points p with dot(p, normal) = offset.
static inline float rc_hit_plane(rc_ray ray, float3 normal, float offset) {
    float height = offset - dot(ray.origin, normal), speed = dot(ray.direction, normal);
    return height * speed > 0 ? fmin(height / speed, RC_MISS) : RC_MISS;
}

// Where the ray's line enters (x) and leaves (y) the box between two corners; x > y if it passes by.
static inline float2 rc_box_span(rc_ray ray, float3 low, float3 high) {
    const float3 tiny = (float3)(1e-20f); // stands in for 0, which would give NaN on the plane of a face
    float3 inverse = 1 / select(ray.direction, tiny, fabs(ray.direction) < tiny);
    float3 a = (low - ray.origin) * inverse, b = (high - ray.origin) * inverse;
    float3 entry = fmin(a, b), leave = fmax(a, b);
    return (float2)(fmax(entry.x, fmax(entry.y, entry.z)), fmin(leave.x, fmin(leave.y, leave.z)));
}

static inline float rc_hit_box(rc_ray ray, float3 low, float3 high) {
    float2 span = rc_box_span(ray, low, high);
    return span.x <= span.y ? rc__first_ahead(span.x, span.y) : RC_MISS;
}

// The outward normal at a point on the box.
static inline float3 rc_box_normal(float3 point, float3 low, float3 high) {
    float3 from = point - (low + high) / 2, out = fabs(from) - (high - low) / 2;
    if (out.x >= out.y && out.x >= out.z) return (float3)(copysign(1.0f, from.x), 0, 0);
    if (out.y >= out.z) return (float3)(0, copysign(1.0f, from.y), 0);
    return (float3)(0, 0, copysign(1.0f, from.z));
}

// Moller and Trumbore's test. On a hit, `weights` gets the shares of b and of c in the point.
static inline float rc_hit_triangle(rc_ray ray, float3 a, float3 b, float3 c, float2 *weights) {
    float3 ab = b - a, ac = c - a, from = ray.origin - a;
    float3 p = cross(ray.direction, ac), q = cross(from, ab);
    float determinant = dot(ab, p);
    if (determinant == 0) return RC_MISS;
    float3 hit = (float3)(dot(from, p), dot(ray.direction, q), dot(ac, q)) / determinant;
    if (!(hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && hit.z > 0)) return RC_MISS;
    *weights = hit.xy;
    return hit.z;
}

static inline float3 rc_reflect(float3 direction, float3 normal) {
    return direction - 2 * dot(direction, normal) * normal;
}

// In the next two, `normal` faces the ray and `ratio` is the index of refraction left over that entered.

// The bent direction, or (0, 0, 0) where all the light is reflected.
static inline float3 rc_refract(float3 direction, float3 normal, float ratio) {
    float cosine = -dot(direction, normal), squared = 1 - ratio * ratio * (1 - cosine * cosine);
    return squared < 0 ? (float3)(0) : ratio * direction + (ratio * cosine - sqrt(squared)) * normal;
}

// The share of unpolarised light that a clear surface reflects.
static inline float rc_fresnel(float3 direction, float3 normal, float ratio) {
    float before = -dot(direction, normal), squared = 1 - ratio * ratio * (1 - before * before);
    if (squared <= 0) return 1;
    float after = sqrt(squared);
    float s = (ratio * before - after) / (ratio * before + after);
    float p = (before - ratio * after) / (before + ratio * after);
    return (s * s + p * p) / 2;
}
