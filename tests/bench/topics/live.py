"""The live loop, as its page sees it: from a save or a slider to the last byte of the new PNG."""

import http.client
import itertools
import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any
from urllib.parse import urlsplit

from harness import COMMAND_LIMIT_SECONDS, Bench, CommandFailed, Word, benchmark
from memory import resident_megabytes
from table import Figure, Row, at_most, within

SOURCE = """#pragma runcl param gain=1 range=0:2
#pragma runcl param edit={edit}
kernel void render(int width, int height, global float *out, float gain, int edit) {{
    int i = get_global_id(0), x = i % width, y = i / width;
    float3 colour = (float3)((float)x / width, (float)y / height, ((x ^ y) + edit + {code}) % 256 / 255.0f);
    vstore3(gain * colour, i, out);
}}
"""
LIMIT_MS = 50


class Page:
    """A client of `runcl --serve --json`."""

    def __init__(self, bench: Bench, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        self.bench, self.pid, self.lines = bench, process.pid, process.stdout
        address = urlsplit(self.lines.readline().strip())
        if not address.port:
            raise CommandFailed("runcl --serve printed no address")
        self.root, self.host = address.path, address.netloc
        self.version = self.serial = 0
        self.counter = itertools.count(1)
        self.report()

    def ask(self, path: str, body: str | None = None) -> bytes:
        connection = http.client.HTTPConnection(self.host, timeout=COMMAND_LIMIT_SECONDS)
        connection.request("POST" if body else "GET", self.root + path, body)
        answer = connection.getresponse().read()
        connection.close()
        return answer

    def picture(self, is_wanted: Callable[[Any], object]) -> Any:
        while True:
            news = self.ask(f"news?version={self.version}&picture={self.serial}")
            state = json.loads(news.partition(b"\n")[0])
            if state["error"]:
                raise CommandFailed(state["error"])
            self.version, self.serial = state["version"], state["picture"]["serial"]
            if is_wanted(state["picture"]):
                return state["picture"]

    def report(self) -> Any:
        report = json.loads(self.lines.readline())
        if report["status"]:
            raise CommandFailed(report["error"])
        return report

    def save(self, code: int) -> int:
        edit = next(self.counter)
        self.bench.write("new.cl", SOURCE.format(edit=edit, code=code)).rename(self.bench.folder / "live.cl")
        return edit

    def slide(self) -> float:
        """Milliseconds beyond the kernel."""
        gain = 1 - next(self.counter) / 1e4
        start = time.perf_counter()
        self.ask("order", json.dumps({"set": {"gain": gain}}))
        picture = self.picture(lambda picture: picture["values"].get("gain") == gain)
        return float(1000 * (time.perf_counter() - start) - picture["ms"])

    def edit(self) -> float:
        """Milliseconds beyond the build and the first launch, for code that no cache has seen."""
        # A user thinks between saves, in which time the last build goes to the cache.
        self.slide()
        self.ask("order", json.dumps({"set": {"gain": None}}))
        self.picture(lambda picture: not picture["values"])
        start = time.perf_counter()
        edit = self.save(time.time_ns() % 10**9)
        self.picture(lambda picture: json.loads(picture["preset"])["edit"] == edit)
        milliseconds = 1000 * (time.perf_counter() - start)
        phases = self.report()["ms"]
        return float(milliseconds - phases["build"] - phases["render"])


@contextmanager
def serving(bench: Bench, size: str, program: Word = "runcl", source: Word = "live.cl",
            words: Sequence[str] = ()) -> Iterator[Page]:
    command = [str(program), "--serve", "--json", "--size", size, *words, str(source)]
    with subprocess.Popen(command, cwd=bench.folder, env=bench.environment, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield Page(bench, process)
        finally:
            process.terminate()


def serving_edits(bench: Bench, size: str) -> AbstractContextManager[Page]:
    bench.settle()
    bench.write("live.cl", SOURCE.format(edit=0, code=0))
    return serving(bench, size)


@benchmark("cpu", "gpu")
def live_delays(bench: Bench) -> Iterator[Row]:
    with serving_edits(bench, "1280x720") as page:
        (saving,) = bench.race(page.edit)
        yield at_most("from save to picture, 1280x720, beyond compile and kernel", Figure(saving), LIMIT_MS)
        (sliding,) = bench.race(page.slide, runs=51)
        yield at_most("from slider to picture, 1280x720, beyond the kernel", Figure(sliding), LIMIT_MS)


@benchmark("cpu", "gpu")
def live_memory(bench: Bench) -> Iterator[Row]:
    """Each save changes a value, and every tenth the code, since a build takes PoCL most of a second."""
    reloads, part, saves_a_build = 1000, 200, 10
    megabytes = []
    with serving_edits(bench, "320x240") as page:
        first_code = time.time_ns() % 10**9
        for reload in range(reloads):
            edit = page.save(first_code + reload // saves_a_build)
            page.picture(lambda picture: json.loads(picture["preset"])["edit"] == edit)
            page.report()
            megabytes.append(resident_megabytes(page.pid))
    work = f"peak memory in the last {part} of {reloads:,} reloads, {reloads // saves_a_build} with new code"
    yield within(work, Figure(max(megabytes[-part:]), "MB"),
                 Figure(max(megabytes[:part]), "MB", f"runcl, in the first {part}"), 1.1)
