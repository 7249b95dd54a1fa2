// The part of the code that some types need, as a source of its own. It stays the same through any edit that
// leaves those types alone.
#pragma once

#include "source/outline.h"

// Whole lines, for g_free(). `names` are strings such as "Scene" or "struct Point". An unusual declarator may
// be missed; the text then does not compile.
char *excerpt_for_types(const Outline *outline, const GPtrArray *names);
