// What OpenCL C has in place of the names of GLSL, HLSL, CUDA and C.
#pragma once

#include "source/lexer.h"

// Constant text, or NULL if the name is none of theirs. `next` is the token after it.
const char *cure_for_name(Token name, Token next);
