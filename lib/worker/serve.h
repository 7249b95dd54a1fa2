// The worker: the only process that touches the driver, so that a kernel's crash or hang is not the user's.
#pragma once

// The only argument of a runcl that is started as a worker, with its channel on WORKER_CHANNEL_FD.
#define WORKER_ARGUMENT "--internal-worker"
#define WORKER_CHANNEL_FD 3

// Serves requests until the channel closes, then callers on `listener` for as long as they ask it to linger,
// and then ends the process. Without a listener, -1, there is no `socket_path` to remove at the end either.
_Noreturn void worker_serve(int channel, int listener, const char *socket_path);
