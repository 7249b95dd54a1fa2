// Libraries that are loaded when a file needs them, because linking them would delay every start of runcl.
#pragma once

#include "base/error.h"

typedef struct {
    const char *soname;
    const char *package;          // Debian's
    const char *const *functions; // ends with NULL
} Library;

// Given a list such as `#define FUNCTIONS(X) X(open) X(close)`, these make the members of a struct, with the
// types in the library's header, and the names for `functions` in the same order.
#define LIBRARY_POINTER(function) __typeof__(function) *(function);
#define LIBRARY_NAME(function) #function,

// Fills such a struct, and returns NULL or what went wrong. The library stays loaded, so only the first call
// is slow.
const char *library_open(const Library *library, void *pointers);

// The same, for reading a file of this format.
bool library_load(const Library *library, const char *format, void *pointers, Error *error);
