// Checksummed entries in the user's cache folder, which is kept below a size by dropping the longest unused.
// The cache is disposable, so nothing here reports failure.
#pragma once

#include "base/hash.h"

// Where the entry with this name lives, for g_free().
char *cache_path(const char *name);

// A key for what runcl itself makes of the content, since another build may make something else.
Hash cache_key_of_this_build(const char *conditions, Span content);

// NULL if the entry is missing or damaged.
GBytes *cache_load(Hash key);

void cache_store(Hash key, Span content);
