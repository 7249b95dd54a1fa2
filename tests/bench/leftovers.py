"""runcl returns once its file is in place, while its worker saves a binary or takes down the context."""

import ctypes
import os
import time

PR_SET_CHILD_SUBREAPER = 36
POLL_SECONDS = 0.001


def adopt_leftovers() -> None:
    """Makes the processes that a command leaves behind children of this one."""
    if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1), 0, 0, 0):
        raise OSError(ctypes.get_errno(), "cannot adopt processes")


def await_leftovers(limit_seconds: float) -> None:
    """Returns when this process has no child, so no command may be running."""
    deadline = time.monotonic() + limit_seconds
    while time.monotonic() < deadline:
        try:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                time.sleep(POLL_SECONDS)
        except ChildProcessError:
            return
    raise TimeoutError("a process of an earlier command is still running")
