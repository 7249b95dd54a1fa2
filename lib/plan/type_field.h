// A kernel's type in the terms of a .npy file.
#pragma once

#include "codec/field.h"
#include "plan/signature.h"

// Vectors and arrays become axes, an enum its integer, and a union its first member. A type that runcl cannot
// look into, such as a pointer, becomes its bytes.
Field *field_of_type(const Type *type);
