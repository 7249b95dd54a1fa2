#include "scene/polygon.h"

#include <math.h>

typedef struct {
    double x, y;
    size_t previous, next;
    bool is_ear;
} Corner;

// Positive where the way from a through b to c turns left.
static double turn(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

// Views the polygon along the largest component of its normal (Newell's), so that it runs anticlockwise.
static Corner *flatten(const Vertex *positions, const SceneCorner *corners, size_t count) {
    double normal[3] = {0};
    for (size_t i = 0; i < count; i++) {
        const float *a = positions[corners[i].position].xyz;
        const float *b = positions[corners[(i + 1) % count].position].xyz;
        for (int k = 0; k < 3; k++)
            normal[k] +=
                ((double)a[(k + 1) % 3] - b[(k + 1) % 3]) * ((double)a[(k + 2) % 3] + b[(k + 2) % 3]);
    }
    int axis = fabs(normal[0]) > fabs(normal[1]) ? 0 : 1;
    if (fabs(normal[2]) > fabs(normal[axis])) axis = 2;
    Corner *ring = g_new(Corner, count);
    for (size_t i = 0; i < count; i++)
        ring[i] =
            (Corner){.x = positions[corners[i].position].xyz[(axis + 1) % 3],
                     .y = positions[corners[i].position].xyz[(axis + 2) % 3] * copysign(1, normal[axis]),
                     .previous = (i + count - 1) % count,
                     .next = (i + 1) % count};
    return ring;
}

static double turn_at(const Corner *ring, size_t i) {
    return turn(&ring[ring[i].previous], &ring[i], &ring[ring[i].next]);
}

static bool coincide(const Corner *a, const Corner *b) {
    return a->x == b->x && a->y == b->y;
}

// An ear is a convex corner whose triangle holds no other corner.
static bool is_ear(const Corner *ring, size_t i) {
    const Corner *a = &ring[ring[i].previous];
    const Corner *b = &ring[i];
    const Corner *c = &ring[b->next];
    if (turn(a, b, c) <= 0) return false;
    for (const Corner *other = &ring[c->next]; other != a; other = &ring[other->next]) {
        bool is_inside = turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
        if (is_inside && !coincide(other, a) && !coincide(other, b) && !coincide(other, c)) return false;
    }
    return true;
}

bool polygon_split(const Vertex *positions, const SceneCorner *corners, size_t count, GArray *triangles) {
    if (count == 3) return g_array_append_vals(triangles, corners, 3) != NULL;
    g_autofree Corner *ring = flatten(positions, corners, count);
    bool is_concave = false;
    for (size_t i = 0; i < count; i++) is_concave |= turn_at(ring, i) < 0;
    if (is_concave && count > POLYGON_MAX_CONCAVE_CORNERS) return false;
    for (size_t i = 0; is_concave && i < count; i++) ring[i].is_ear = is_ear(ring, i);

    // Cutting corner after corner makes a convex polygon a fan. One that crosses itself may run out of ears.
    size_t cut = 1;
    for (size_t left = count; left >= 3; left--) {
        for (size_t tried = 0; is_concave && !ring[cut].is_ear && tried < left; tried++) cut = ring[cut].next;
        const size_t previous = ring[cut].previous;
        const size_t next = ring[cut].next;
        const SceneCorner triangle[] = {corners[previous], corners[cut], corners[next]};
        g_array_append_vals(triangles, triangle, 3);
        ring[previous].next = next;
        ring[next].previous = previous;
        cut = next;
        if (!is_concave || left == 3) continue;
        ring[previous].is_ear = is_ear(ring, previous);
        ring[next].is_ear = is_ear(ring, next);
    }
    return true;
}
