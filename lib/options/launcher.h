// --shard auto: this process's share, from the variables of mpirun or Slurm.
#pragma once

#include "base/error.h"

// "I/N", for g_free().
char *launcher_shard(Error *error);
