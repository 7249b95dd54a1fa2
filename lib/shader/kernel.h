// The OpenCL C of one tab.
#pragma once

#include "shader/shader.h"
#include "spirv/emit.h"

typedef struct {
    Form form;
    char *kernel;   // only passes its arguments on, so that studying it costs little
    char *code;     // all that it calls; this needs the functions of its form before it
    char *warnings; // a line each
    bool has_samplers;
} TabCode;

// Failures name no file.
bool tab_code_make(const Job *job, TabKind tab, ShaderTarget target, GBytes *spirv, TabCode *code,
                   Error *error);

// All that it depends on besides the SPIR-V, for g_free().
char *tab_code_conditions(const Job *job, TabKind tab, ShaderTarget target);

void tab_code_clear(TabCode *code);
