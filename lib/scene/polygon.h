// Splits a mesh's polygons into triangles.
#pragma once

#include "scene/scene.h"

// The time for a concave polygon grows with the square of its corners.
#define POLYGON_MAX_CONCAVE_CORNERS 2048

// Appends count - 2 triangles, wound like the polygon, to an array of SceneCorner. Fails only at the limit
// above.
bool polygon_split(const Vertex *positions, const SceneCorner *corners, size_t count, GArray *triangles);
