"""Finds a GPU and a CPU. Each gets a loader folder of its own: the peers take the first platform."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import CORES, YARDSTICK, Bench, CommandFailed


@dataclass(frozen=True)
class Device:
    kind: str
    title: str
    environment: dict[str, str]


def private_environment(home: Path, driver: Path) -> dict[str, str]:
    """One driver, empty caches, and none of the user's settings for runcl."""
    folders = {"OCL_ICD_VENDORS": "vendors", "XDG_CACHE_HOME": "cache", "XDG_RUNTIME_DIR": "run",
               "POCL_CACHE_DIR": "pocl", "CUDA_CACHE_PATH": "cuda", "CUPY_CACHE_DIR": "cupy"}
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith(("RUNCL_", "OCL_ICD_"))}
    for variable, name in folders.items():
        (home / name).mkdir(mode=0o700, parents=True)
        environment[variable] = f"{home / name}/"
    shutil.copy(driver, home / "vendors")
    return environment


def find_devices(scratch: Path) -> list[Device]:
    vendors = Path(os.environ.get("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"))
    drivers = [vendors] if vendors.is_file() else sorted(vendors.glob("*.icd"))
    drivers.sort(key=lambda driver: "pocl" not in driver.name)  # the CPU targets are set for PoCL
    found: dict[str, Device] = {}
    for index, driver in enumerate(drivers):
        home = scratch / str(index)
        environment = private_environment(home, driver)
        try:
            report = Bench(home, environment).report("--size", "1x1", YARDSTICK / "gradient.cl", "out.png")
        except (CommandFailed, OSError) as error:
            print(f"bench: leaving out {driver}: {error}", file=sys.stderr)
            continue
        device = report["device"]
        title = f"{device['name']} ({device['platform']}), {CORES} host cores"
        kind = device["type"].lower()
        found.setdefault(kind, Device(kind, title, environment))
    return list(found.values())
