// The first contents that fill= gives a buffer.
#pragma once

#include "engine/renderer.h"

// Once the memory is there. Does nothing for a buffer that has its contents already, or has no fill=.
bool fill_prepare(Renderer *renderer, const Resource *resource, Error *error);
