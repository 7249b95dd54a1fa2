// How a module uses each variable and parameter, which decides where it is kept.
#pragma once

#include "spirv/module.h"

typedef struct {
    uint32_t root; // of a pointer: the variable or parameter that it points into
    guint loads, stores, calls;
    bool is_indexed;   // by something that is not constant
    uint32_t constant; // that a store gives all of it, where that store comes before every use; or 0
    bool is_read_back; // of a parameter: a caller may look at what it holds afterwards
    bool may_discard;  // of a function, by its own code
} Usage;

// One for each id, for g_free().
Usage *usage_find(const Module *module);
