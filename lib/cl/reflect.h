#pragma once

#include "cl/api.h"
#include "job/signature.h"

// Adds the kernels and arguments that the driver reports for a program built from source. Their types are
// left for job/layout.h to settle.
bool reflect_signatures(cl_program program, Signatures *signatures, Error *error);
