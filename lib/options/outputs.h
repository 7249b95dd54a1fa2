// Where a job's results go, and how they are encoded.
#pragma once

#include <stdbool.h>

// The numbers of an option's choices follow their order in the option table.
enum { DEPTH_16 = 2, COMPRESSION_SMALL = 2 };

// Zero or NULL means "not given".
typedef struct {
    char *path; // of the picture; "-" is standard output
    char *format;
    int depth, compression, tonemap;
    double exposure_stops;
    bool exposure_is_given;
    bool embed;

    char *stddev, *diff, *checkpoint;
    int shard, shard_count; // the count is 0 without --shard
} OutputOptions;
