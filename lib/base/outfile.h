// Writing a file so that an older one survives any failure: bytes go to a temporary file beside it,
// which a rename puts in place. Pipes and devices are written directly. Failures are STATUS_OUTPUT.
#pragma once

#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    FILE *stream;
    char *name;      // as the user gave it
    char *target;    // with symbolic links followed
    char *temporary; // NULL for a pipe or device
    bool replaces;   // an older file
} Outfile;

// Whether the path is "-" or another name for standard output.
bool outfile_is_stdout(const char *path);

// Finds a missing or read-only folder before any work is done, and creates nothing.
bool outfile_check(const char *path, Error *error);

// A path that means standard output writes to a duplicate of stdout_fd.
bool outfile_open(Outfile *file, const char *path, int stdout_fd, Error *error);

// Tells that the file will have at least this size, which lets some file systems take it faster.
void outfile_expect(const Outfile *file, size_t bytes);

// Reports any earlier write error of the stream. The file is closed whatever the result.
bool outfile_commit(Outfile *file, Error *error);

// The same, but a thread frees the older file, which can take longer than writing the new one. Not for many
// files in quick succession.
bool outfile_commit_promptly(Outfile *file, Error *error);

// Drops an unfinished file. Accepts a zeroed or committed one.
void outfile_discard(Outfile *file);

// Describes errno as a failure to write `name`, and returns false.
bool outfile_fail(const char *name, Error *error);

// The path with its symbolic links followed, also to a file that does not exist yet, for g_free().
char *outfile_target(const char *path);

// Removes the temporary files that process `writer` left beside `path`; for 0, those of any process of this
// user and machine that has ended.
void outfile_remove_leftovers(const char *path, pid_t writer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outfile, outfile_discard)
