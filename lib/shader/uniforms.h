// The uniforms that a shader gets without setting them: Shadertoy's, and glslViewer's.
#pragma once

typedef struct {
    const char *name;
    const char *declaration; // NULL for one that the shader declares itself
    // An expression of OpenCL C, with the type `float` or a vector of it, or `int`. @NAME is a built-in
    // argument. NULL for those that come from the channels.
    const char *value;
    int components;
} StandardUniform;

// Ends with an entry whose name is NULL.
extern const StandardUniform standard_uniforms[];

// NULL if there is none.
const StandardUniform *standard_uniform(const char *name);
