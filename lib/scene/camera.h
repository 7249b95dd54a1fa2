// The camera of a scene.
#pragma once

#include "scene/scene.h"
#include "scene/vectors.h"

// Sets the three directions, at right angles.
void camera_aim(SceneCamera *camera, Vector forward, Vector up);

// Once the triangles are read: finds their box, and the target. Without a camera in the file, one frames the
// box.
void camera_finish(Scene *scene);
