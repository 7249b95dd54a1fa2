// Sums with three numbers, in doubles.
#pragma once

#include <math.h>

typedef struct {
    double x, y, z;
} Vector;

static inline Vector vector_of(const float xyz[3]) {
    return (Vector){xyz[0], xyz[1], xyz[2]};
}

static inline void vector_store(Vector v, float xyz[3]) {
    xyz[0] = (float)v.x;
    xyz[1] = (float)v.y;
    xyz[2] = (float)v.z;
}

static inline Vector vector_scaled(Vector v, double factor) {
    return (Vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vector vector_sum(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector vector_between(Vector from, Vector to) {
    return vector_sum(to, vector_scaled(from, -1));
}

static inline double vector_dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector vector_cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Zero if it has no direction.
static inline Vector vector_unit(Vector v) {
    double length = sqrt(vector_dot(v, v));
    return length > 0 && isfinite(length) ? vector_scaled(v, 1 / length) : (Vector){0};
}
