"""Peak memory of a family of processes. Pages that they share count once for each."""

import os
import subprocess
import time
from pathlib import Path

POLL_SECONDS = 0.002
PARENT_FIELD, RESIDENT_PAGES_FIELD = 1, 21  # of /proc/PID/stat, counted after the name


def resident_megabytes(root: int) -> float:
    """What the process and its descendants hold now."""
    children: dict[int, list[int]] = {}
    pages = {}
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        try:
            fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
            children.setdefault(int(fields[PARENT_FIELD]), []).append(pid)
            pages[pid] = int(fields[RESIDENT_PAGES_FIELD])
        except (OSError, IndexError):
            continue  # it has just ended

    def family_pages(pid: int) -> int:
        return pages.get(pid, 0) + sum(map(family_pages, children.get(pid, [])))

    return family_pages(root) * os.sysconf("SC_PAGE_SIZE") / 1e6


def peak_megabytes(process: "subprocess.Popen[bytes]") -> float:
    peak = 0.0
    while process.poll() is None:
        peak = max(peak, resident_megabytes(process.pid))
        time.sleep(POLL_SECONDS)
    return peak
