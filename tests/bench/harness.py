"""What a module in topics/ works with: `benchmark` to register a function, and `Bench` to measure."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from memory import peak_megabytes
from table import Row

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples"
KERNELS = HERE / "kernels"
PEERS = HERE / "peers"
YARDSTICK = HERE / "yardstick"
COMMAND_LIMIT_SECONDS = 120

Word = str | int | float | Path
Trial = Callable[[], float]  # does the work once and returns a measure of it, usually milliseconds


class Missing(Exception):
    """A program or module that the benchmark needs is not installed."""


class CommandFailed(Exception):
    pass


@dataclass
class Outcome:
    milliseconds: float = 0
    stdout: str = ""


@dataclass(frozen=True)
class Bench:
    """Runs commands on one device, in an empty folder."""

    folder: Path
    environment: dict[str, str]
    runs: int | None = None
    baseline: Path | None = None

    @contextmanager
    def running(self, *command: Word) -> Iterator[tuple["subprocess.Popen[bytes]", Outcome]]:
        """Starts a command. Leaving the block waits for it, checks its status and fills the outcome."""
        words = [str(word) for word in command]
        outcome = Outcome()
        # Files, since a pipe stays open as long as any process that was left behind.
        with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
            start = time.perf_counter()
            process = subprocess.Popen(words, cwd=self.folder, env=self.environment,
                                       stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
            # A timer, since wait(timeout) polls and would blur short times.
            watchdog = threading.Timer(COMMAND_LIMIT_SECONDS, process.kill)
            watchdog.start()
            try:
                yield process, outcome
                process.wait()
                outcome.milliseconds = 1000 * (time.perf_counter() - start)
            finally:
                watchdog.cancel()
                process.kill()
            stdout.seek(0)
            stderr.seek(0)
            outcome.stdout = stdout.read()
            if process.returncode:
                last_words = stderr.read()[-300:].strip()
                raise CommandFailed(f"{words[0]}: status {process.returncode}: {last_words}")

    def run(self, *command: Word) -> Outcome:
        with self.running(*command) as (_, outcome):
            return outcome

    def timed(self, *command: Word) -> Trial:
        """The time of the whole process."""
        return lambda: self.run(*command).milliseconds

    def self_timed(self, *command: Word) -> Trial:
        """The number that the command prints."""
        return lambda: float(self.run(*command).stdout)

    def peak_memory(self, *command: Word) -> Trial:
        """Megabytes, of the process and its descendants together."""
        def trial() -> float:
            with self.running(*command) as (process, _):
                return peak_megabytes(process)
        return trial

    def plain(self, kernel: Path, size: str) -> Trial:
        """The yardstick host, writing plain.png."""
        return self.timed(self.program("plain"), *size.split("x"), kernel, "plain.png")

    def report(self, *arguments: Word) -> Any:
        """What `runcl --json` prints."""
        return json.loads(self.run("runcl", "--json", *arguments).stdout)

    def race(self, *trials: Trial, runs: int = 7, warm_up: bool = True) -> list[float]:
        """The median of each trial. They take turns, so that a busy moment costs all of them alike."""
        rounds = [[trial() for trial in trials] for _ in range(warm_up + (self.runs or runs))]
        return [statistics.median(measures) for measures in zip(*rounds[warm_up:])]

    def largest_difference(self, first: str, second: str) -> int:
        return int(self.run(self.program("pngprobe"), "diff", first, second).stdout.split()[0])

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def program(self, name: str) -> str:
        if not shutil.which(name):
            raise Missing(name)
        return name

    def python(self, *modules: str) -> str:
        """An interpreter that has these modules."""
        check = f"from importlib.util import find_spec; raise SystemExit(not all(map(find_spec, {modules})))"
        for python in (sys.executable, "/usr/bin/python3"):
            if shutil.which(python) and subprocess.call([python, "-c", check]) == 0:
                return python
        raise Missing("Python with " + ", ".join(modules))


Measure = Callable[[Bench], Iterator[Row]]


@dataclass(frozen=True)
class Benchmark:
    name: str
    devices: tuple[str, ...]
    measure: Measure


BENCHMARKS: list[Benchmark] = []


def benchmark(*devices: str) -> Callable[[Measure], Measure]:
    """Registers a function that yields rows, under its own name, for "cpu", "gpu" or both."""
    def register(measure: Measure) -> Measure:
        BENCHMARKS.append(Benchmark(measure.__name__.replace("_", "-"), devices, measure))
        return measure
    return register
