// Which file `#include NAME` means. Its macros may have other values in other branches of an #if, which only
// the device's compiler may be able to choose between. So there is a choice for each way of defining them.
#pragma once

#include "source/conditions.h"

#define INCLUDE_MAX_CHOICES 64
#define INCLUDE_MAX_MACROS 256 // that one name is made from

typedef struct {
    char *condition; // for an #if, in the macros of regions.h; the first choice that holds is the right one
    char *name;      // with its quotes or brackets, if it is a file's name at all
} IncludeChoice;

// An array of IncludeChoice, of which the last always holds. `written` is what follows "#include" on the
// present line. Returns NULL at the limits above, and at those of expander.h.
GArray *include_choices(Conditions *conditions, const char *written);
