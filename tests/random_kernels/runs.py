"""Runs one program with lanes and without, and compares the results."""

import os
import subprocess
import tempfile
from array import array
from pathlib import Path

from model import Program


class Failure(Exception):
    pass


def run(runcl: str, source: Path, program: Program, option: str, limit: float) -> dict[str, list[float]]:
    folder = Path(tempfile.mkdtemp(dir=source.parent))
    environment = os.environ | {"XDG_CACHE_HOME": str(folder), "POCL_CACHE_DIR": str(folder)}
    environment.pop("RUNCL_KEEP_WARM", None)
    command = [runcl, "--device", "cpu", "--no-cache", option, str(source), *program.options]
    try:
        done = subprocess.run(command, cwd=folder, env=environment, timeout=limit, stdin=subprocess.DEVNULL,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, errors="replace")
    except subprocess.TimeoutExpired:
        raise Failure(f"{option} took more than {limit:g} s") from None
    lines = done.stderr.splitlines()
    if done.returncode:
        # Random code draws many warnings, which would bury the reason.
        reasons = [line for line in lines if "error" in line][:3] or lines[-5:]
        raise Failure("\n    ".join([f"{option} ended with status {done.returncode}", *reasons]))
    if option == "--lanes" and (refusals := [line for line in lines if "without lanes" in line]):
        raise Failure(refusals[0])
    try:
        return {name: list(array(code, (folder / name).read_bytes()))
                for name, code in program.outputs.items()}
    except (OSError, ValueError) as error:
        raise Failure(f"{option} left no whole output: {error}") from None


def compare(runcl: str, program: Program, extension: str, limit: float) -> None:
    """Raises a Failure unless both runs give the same numbers."""
    with tempfile.TemporaryDirectory(prefix="random-kernels-") as folder:
        source = Path(folder, f"random.{extension}")
        source.write_text(program.source)
        plain = run(runcl, source, program, "--lanes=no", limit)
        # Two blank outputs would agree.
        if all(len(set(numbers)) < 2 for numbers in plain.values()):
            raise Failure("--lanes=no gave the same number everywhere")
        lanes = run(runcl, source, program, "--lanes", limit)
    for name, expected in plain.items():
        got = lanes[name]
        if len(got) != len(expected):
            raise Failure(f"{name} has {len(got)} numbers with lanes, and {len(expected)} otherwise")
        if wrong := [i for i in range(len(got)) if got[i] != expected[i]]:
            raise Failure(f"{len(wrong)} of {len(got)} numbers of {name} differ; number {wrong[0]} is "
                          f"{got[wrong[0]]} with lanes, and {expected[wrong[0]]} otherwise")
