"""What a module in topics/ works with: `benchmark` to register a function, and `Bench` to measure."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from leftovers import await_leftovers
from memory import peak_megabytes
from table import Figure, Row

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples"
KERNELS = HERE / "kernels"
PEERS = HERE / "peers"
YARDSTICK = HERE / "yardstick"
COMMAND_LIMIT_SECONDS = 120
CORES = len(os.sched_getaffinity(0))

Word = str | int | float | Path
Trial = Callable[[], float]  # does the work once and returns a measure of it, usually milliseconds


class Missing(Exception):
    """A program or module that the benchmark needs is not installed."""


class CommandFailed(Exception):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


@dataclass
class Outcome:
    started: float = 0  # on the monotonic clock, in milliseconds
    milliseconds: float = 0
    stdout: str = ""


@dataclass(frozen=True)
class Entrant:
    """One side of a comparison."""

    who: str  # a peer's name, and how it runs; empty for runcl
    trial: Trial
    files: str = ""  # a pattern for what it writes
    unit: str = "ms"
    frames: int = 0

    def after(self, prepare: Callable[[], None]) -> "Entrant":
        """The same, with a step before each trial that is not timed."""
        def trial() -> float:
            prepare()
            return self.trial()
        return replace(self, trial=trial)


def clock() -> float:
    return 1000 * time.monotonic()


@dataclass(frozen=True)
class Bench:
    """Runs commands on one device, in an empty folder."""

    folder: Path
    environment: dict[str, str]
    device: str = ""  # "cpu" or "gpu"
    runs: int | None = None
    baseline: Path | None = None
    has_warm_worker: bool = False

    @contextmanager
    def running(self, *command: Word) -> Iterator[tuple["subprocess.Popen[bytes]", Outcome]]:
        """Starts a command. Leaving the block waits for it, checks its status and fills the outcome."""
        words = [str(word) for word in command]
        outcome = Outcome()
        # Files, since a pipe stays open as long as any process that was left behind.
        with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
            outcome.started = clock()
            process = subprocess.Popen(words, cwd=self.folder, env=self.environment,
                                       stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
            # A timer, since wait(timeout) polls and would blur short times.
            watchdog = threading.Timer(COMMAND_LIMIT_SECONDS, process.kill)
            watchdog.start()
            try:
                yield process, outcome
                process.wait()
                outcome.milliseconds = clock() - outcome.started
            finally:
                watchdog.cancel()
                process.kill()
            stdout.seek(0)
            stderr.seek(0)
            outcome.stdout = stdout.read()
            if process.returncode:
                last_words = stderr.read()[-300:].strip()
                raise CommandFailed(f"{words[0]}: status {process.returncode}: {last_words}",
                                    process.returncode)

    def settle(self) -> None:
        """Waits for what earlier commands left running, which would slow the next one."""
        if not self.has_warm_worker:
            await_leftovers(COMMAND_LIMIT_SECONDS)

    def run(self, *command: Word) -> Outcome:
        self.settle()
        with self.running(*command) as (_, outcome):
            return outcome

    @contextmanager
    def warm_worker(self) -> Iterator[tuple["Bench", list[Word]]]:
        """A bench on which runcl may leave its worker running, and the option that makes it do so."""
        self.settle()
        warm = replace(self, has_warm_worker=True)
        try:
            yield warm, ["--keep-warm", 20]
        finally:
            warm.run("runcl", "--keep-warm", 0, "--size", "1x1", YARDSTICK / "gradient.cl", "farewell.png")

    def timed(self, *command: Word) -> Trial:
        """The time until the command returns."""
        return lambda: self.run(*command).milliseconds

    def until_written(self, *command: Word) -> Trial:
        """For a peer that prints the clock when its files are closed: runcl's time has no teardown either."""
        def trial() -> float:
            outcome = self.run(*command)
            return float(outcome.stdout) - outcome.started
        return trial

    def until_gone(self, *command: Word) -> Trial:
        """The time until the last of its processes has ended."""
        def trial() -> float:
            started = self.run(*command).started
            self.settle()
            return clock() - started
        return trial

    def self_timed(self, *command: Word) -> Trial:
        """The number that the command prints."""
        return lambda: float(self.run(*command).stdout)

    def device_time(self, kernel: str | None, *arguments: Word) -> Trial:
        """What runcl's profile gives for one kernel, or for all."""
        def trial() -> float:
            passes = self.report("--profile", *arguments)["passes"]
            return float(sum(each["ms"] for each in passes if kernel in (None, each["name"])))
        return trial

    def peak_memory(self, *command: Word) -> Trial:
        """Megabytes, of the process and its descendants together."""
        def trial() -> float:
            self.settle()
            with self.running(*command) as (process, _):
                return peak_megabytes(process)
        return trial

    def report(self, *arguments: Word) -> Any:
        """What `runcl --json` prints."""
        return json.loads(self.run("runcl", "--json", *arguments).stdout)

    def race(self, *trials: Trial, runs: int = 7, warm_up: bool = True) -> list[float]:
        """The median of each trial. They take turns, so that a busy moment costs all of them alike."""
        rounds = [[trial() for trial in trials] for _ in range(warm_up + (self.runs or runs))]
        return [statistics.median(measures) for measures in zip(*rounds[warm_up:])]

    def compare(self, *entrants: Entrant, runs: int = 7, warm_up: bool = True) -> list[Figure]:
        """A race, with each side's name and the size of its files."""
        medians = self.race(*(each.trial for each in entrants), runs=runs, warm_up=warm_up)
        return [Figure(median, each.unit, each.who, self.file_bytes(each.files) if each.files else 0,
                       each.frames) for median, each in zip(medians, entrants)]

    def file_bytes(self, pattern: str) -> int:
        return sum(file.stat().st_size for file in self.folder.glob(pattern))

    def largest_difference(self, first: str, second: str) -> int:
        return int(self.run(self.program("pngprobe"), "diff", first, second).stdout.split()[0])

    def psnr(self, first: str, second: str) -> float:
        return float(self.run(self.program("pngprobe"), "diff", first, second).stdout.split()[-1])

    def require_same_picture(self, ours: str, theirs: str) -> None:
        if self.largest_difference(ours, theirs) > 1:
            raise CommandFailed(f"{theirs} is another picture than {ours}")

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
