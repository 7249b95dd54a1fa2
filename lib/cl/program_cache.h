// Programs on disk: the driver's binary, with the log and the signatures that a binary no longer gives.
#pragma once

#include "cl/device.h"
#include "cl/program.h"

// Covers all that decides the compiled code.
Hash program_cache_key(const Device *device, const char *text, const char *options);

// NULL if the cache has none, or the driver refuses it.
Program *program_cache_load(Device *device, Hash key, const char *options);

// Under the program's key. A failure only costs a later compile, so it is not reported.
void program_cache_store(const Program *program);
