// Splits a mesh's polygons into triangles.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The time for a concave polygon grows with the square of its corners.
#define POLYGON_MAX_CONCAVE_CORNERS 2048

typedef struct {
    float xyz[3];
} Vertex;

// Appends count - 2 triangles, wound like the polygon, to an array of Vertex. Fails only at the limit above.
bool polygon_split(const Vertex *corners, size_t count, GArray *triangles);
