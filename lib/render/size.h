// Works out the size of a scene's picture.
#pragma once

#include "render/scene.h"

// The input that gives the picture its size unless the job does, or NULL.
const Input *scene_first_picture(const Scene *scene);

// The inputs must be read. If --check makes the picture smaller, inputs of its size shrink with it.
bool scene_settle_size(Scene *scene, const Request *request, Error *error);
