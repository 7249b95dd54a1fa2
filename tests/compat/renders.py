"""Runs runcl on the exports."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import compare
from work import Outcome, Work

STATUS_TIMEOUT = 124
CRASH = re.compile(r"runcl: .*(crashed|was killed)|Sanitizer")


def first_error(log: str) -> str:
    # Not the quoted lines of source, which are indented.
    lines = [line for line in log.splitlines() if line[:1].strip() and "warning:" not in line]
    errors = [line for line in lines if re.search(r"\berror:", line, re.IGNORECASE)]
    return [*errors, *(line for line in lines if line.startswith("runcl:")), *lines, ""][0]


def judge(status: int, log: str, has_picture: bool) -> Outcome:
    if status == 0:
        return Outcome("rendered") if has_picture else Outcome("refused", "no picture, and no error")
    if status == STATUS_TIMEOUT:
        return Outcome("timeout", "runcl's own --timeout")
    if status < 0:
        return Outcome("crashed", signal.strsignal(-status) or "")
    return Outcome("crashed" if CRASH.search(log) else "refused", first_error(log) or "failed without a word")


def end(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(2)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Runner:
    def __init__(self, work: Work, program: str, device: str | None, videos: str | None, limit: float,
                 deadline: float) -> None:
        self.work, self.renders, self.limit, self.deadline = work, work.runcl(device), limit, deadline
        self.stopping = threading.Event()
        if not (path := shutil.which(program)):
            raise SystemExit(f"compat: there is no program {program}")
        self.build = hashlib.sha256(Path(path).read_bytes()).hexdigest()[:12]
        has_clips = videos == "clips" if videos else shutil.which("ffmpeg")
        settings = work.settings
        # --timeout comes before our limit, so that an endless loop can be told from a slow build.
        self.command = [os.path.abspath(path), "--size", "{}x{}".format(*settings.size),
                        "--time", f"{settings.time:g}", "--fps", f"{settings.fps:g}",
                        "--frame", str(settings.frame), "--media", "media" if has_clips else "stills",
                        "--timeout", f"{limit / 2:g}", *(["--device", device] if device else [])]

    def is_due(self, name: str, redo: str) -> bool:
        outcome = self.renders.outcome(name)
        if not outcome or redo == "all":
            return True
        if redo == "stale":
            return outcome.build != self.build
        reference, picture = self.work.webgl.picture(name), self.renders.picture(name)
        return outcome.status != "rendered" or (
            reference.exists() and compare.percent_off(reference, picture) > compare.PERCENT)

    def is_over(self) -> bool:
        return self.stopping.is_set() or time.monotonic() > self.deadline

    def run(self, name: str) -> None:
        if self.is_over():
            return
        picture, log = self.renders.picture(name), self.renders.folder / f"{name}.log"
        self.renders.forget(name)
        files = [path.relative_to(self.work.folder) for path in (self.work.export(name), picture)]
        start = time.monotonic()
        with log.open("wb") as output:
            process = subprocess.Popen([*self.command, *files], cwd=self.work.folder, stdout=output,
                                       stderr=output, stdin=subprocess.DEVNULL, start_new_session=True)
        while process.poll() is None and time.monotonic() < start + self.limit and not self.is_over():
            time.sleep(0.02)
        if process.returncode is None:
            end(process)
            if self.is_over():
                return  # left for the next run
            outcome = Outcome("timeout", "the limit on the clock, most likely in the build")
        else:
            outcome = judge(process.returncode, log.read_text(errors="replace"), picture.exists())
        outcome.seconds, outcome.build = round(time.monotonic() - start, 2), self.build
        self.renders.record(name, outcome)
        print(f"runcl {name}: {outcome.status}, {outcome.seconds} s\n", end="", flush=True)

    def render(self, names: list[str], redo: str, jobs: int) -> None:
        with ThreadPoolExecutor(jobs) as pool:
            try:
                list(pool.map(self.run, [name for name in names if self.is_due(name, redo)]))
            finally:
                self.stopping.set()
