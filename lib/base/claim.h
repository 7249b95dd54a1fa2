// The sole right of one process to replace a file. It is a lock on a hidden file beside it, since the file
// itself is a new one after each rename. A claim ends with its process, however that ends.
#pragma once

#include "base/error.h"

typedef struct {
    char *lock_path; // NULL unless the claim is held
    int fd;
} Claim;

typedef enum { CLAIM_HELD, CLAIM_TAKEN_BY_ANOTHER, CLAIM_UNSUPPORTED } ClaimResult;

// Waits a moment for a process that is just ending.
ClaimResult claim_take(Claim *claim, const char *path);

// Accepts a zeroed claim.
void claim_release(Claim *claim);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Claim, claim_release)
