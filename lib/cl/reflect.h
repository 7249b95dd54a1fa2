#pragma once

#include "cl/api.h"
#include "plan/signature.h"

// Adds the kernels and arguments that the driver reports for a program built from source. Their types are
// left for plan/type_query.h to settle. The kernels of source/regions.h fill `mispredicted` instead.
bool reflect_signatures(cl_program program, Signatures *signatures, Error *error);
