// Turns a fragment shader's SPIR-V into the IR. It gives what GLSL leaves open the meaning that browsers do:
// variables start as zero, and an index stays within its array.
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "spirv/ir.h"
#include "spirv/lower_options.h"

// Failures are STATUS_BUILD, and name no file.
IrProgram *spirv_lower(Span words, const LowerOptions *options, Error *error);
