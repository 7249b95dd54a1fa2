// What PoCL needs of the process that loads it.
#pragma once

#include "cl/api.h"

#include <pthread.h>

// Threads that start between these two calls, as PoCL's do when its devices are listed or opened, get a stack
// that holds the private arrays of a whole work-group.
void pocl_enlarge_stacks(pthread_attr_t *usual);
void pocl_restore_stacks(pthread_attr_t *usual);

// Fails if this is PoCL and its cache folder cannot be written. It then has no device or builds nothing, and
// does not say why.
bool pocl_check_cache(cl_platform_id platform, Error *error);
