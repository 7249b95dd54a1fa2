// The macros that a driver is expected to define. They serve only to predict which branches it will take, and
// the compiler corrects what is predicted wrongly: see regions.h.
#pragma once

#include "source/macros.h"

// Those that differ between devices are marked unsure. `compiler_options` are strings.
void predefined_add(Macros *macros, const GPtrArray *compiler_options);

// Whether a name that is not in the table is of a kind that some drivers define.
bool predefined_may_include(Token name);

// Whether every driver defines this name, although its value may be unsure.
bool predefined_is_everywhere(Token name);

// Adds the macros that a shader has on Shadertoy, as -D takes them.
void predefined_for_glsl(GPtrArray *defines);
