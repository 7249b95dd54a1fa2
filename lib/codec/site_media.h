// What is known about the files that Shadertoy offers as inputs. runcl has none of them.
#pragma once

#include "image/stand_in.h"

// What the site's file of this name looks like; NULL if it has none.
const StandIn *site_media_look(const char *path);

// Whether the site gives this picture to shaders as r, 0, 0, 1.
bool site_media_is_red(const char *path);
