// ACTION_LOOK: a live view turns to another buffer, and a paused simulation must not start again for that.
#pragma once

#include "run/run.h"

bool look_again(Run *run, Error *error);
