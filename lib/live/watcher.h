// Tells when a file has been saved. It watches names, not files: each folder and symbolic link on the way to
// a path, so that any of them may be missing, or be replaced.
#pragma once

#include "base/error.h"

typedef struct Watcher Watcher;

// Paths are relative to the folder that is current now.
Watcher *watcher_new(Error *error);

// Accepts NULL.
void watcher_free(Watcher *watcher);

// Call it before the files are read. A path that is first added later counts as saved if it has changed
// since.
void watcher_begin_round(Watcher *watcher);

// `paths` each end in a zero.
bool watcher_add(Watcher *watcher, const char *paths, size_t bytes, Error *error);

// Forgets the paths that were not added in this round.
void watcher_end_round(Watcher *watcher);

// For poll().
int watcher_fd(const Watcher *watcher);

// When a save that is under way will count as complete, on clock_seconds(), or 0 if there is none.
double watcher_due(const Watcher *watcher);

// Whether a save has been completed since the last call. Never blocks.
bool watcher_take_save(Watcher *watcher);
