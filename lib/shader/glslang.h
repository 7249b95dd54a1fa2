// Compiles GLSL to SPIR-V with glslang.
#pragma once

#include "shader/dialect.h"
#include "source/source.h"

// NULL if the code has errors. They are then added to source->log, with the places of the source's present
// join; `file` stands for any line that is runcl's own.
GBytes *glslang_compile(const Rewritten *code, Source *source, const SourceFile *file);

// Makes glslang build its tables of built-in functions, which is most of the time of a first compile.
void glslang_warm_up(void);
