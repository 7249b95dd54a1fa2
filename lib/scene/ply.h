// What Assimp leaves unchecked in a PLY file.
#pragma once

#include "base/error.h"

// Assimp believes the header's counts, and makes up the numbers that a short file lacks.
bool ply_check(GBytes *content, Error *error);
