#include "base/claim.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// A killed process keeps its files until a GPU's driver has let it go.
#define PATIENCE_SECONDS 1.0
#define RETRY_MICROSECONDS 20000

// fcntl's locks, unlike flock's, pass to no child and hold across NFS.
static ClaimResult try_lock(const char *lock_path, int *fd) {
    *fd = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*fd < 0) return CLAIM_UNSUPPORTED;
    ClaimResult result = CLAIM_TAKEN_BY_ANOTHER;
    struct stat locked;
    struct stat named;
    if (fcntl(*fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0)
        result = errno == EAGAIN || errno == EACCES ? CLAIM_TAKEN_BY_ANOTHER : CLAIM_UNSUPPORTED;
    else if (fstat(*fd, &locked) == 0 && stat(lock_path, &named) == 0 && locked.st_ino == named.st_ino)
        return CLAIM_HELD; // and not on a file that its last holder has just removed
    close(*fd);
    return result;
}

ClaimResult claim_take(Claim *claim, const char *path) {
    g_autofree char *target = outfile_target(path);
    g_autofree char *name = g_path_get_basename(target);
    g_autofree char *lock_name = g_strconcat(".", name, ".lock", NULL);
    g_autofree char *lock_path = file_beside(target, lock_name);
    double deadline = clock_seconds() + PATIENCE_SECONDS;
    ClaimResult result = try_lock(lock_path, &claim->fd);
    while (result == CLAIM_TAKEN_BY_ANOTHER && clock_seconds() < deadline) {
        g_usleep(RETRY_MICROSECONDS);
        result = try_lock(lock_path, &claim->fd);
    }
    if (result == CLAIM_HELD) claim->lock_path = g_steal_pointer(&lock_path);
    return result;
}

void claim_release(Claim *claim) {
    if (!claim->lock_path) return;
    unlink(claim->lock_path);
    close(claim->fd);
    g_clear_pointer(&claim->lock_path, g_free);
}
