"""Pictures that a GPU compresses itself, beside the host's compressor."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

from harness import EXAMPLES, YARDSTICK, Bench, Entrant, Word, benchmark
from peers.hosts import still
from table import Figure, Row, target, times, within
from topics.stills import YARDSTICK_KERNELS

UHD = "3840x2160"
PLASMA = YARDSTICK / "plasma.cl"


def on_host(bench: Bench) -> Bench:
    return replace(bench, environment=bench.environment | {"RUNCL_CODER": "host"})


def gallery_commands() -> Iterator[tuple[str, list[Word]]]:
    """Those that draw one picture. The sheet of a sweep is compressed by the host."""
    page = (EXAMPLES.parent / "docs/gallery.md").read_text()
    for source, options, name in re.findall(r"^    runcl examples/(\S+)(.*) (\w+)\.png$", page, re.MULTILINE):
        if "--sweep" not in options and f"gallery/{name}.jpg" in page:
            yield name, [EXAMPLES / source, *shlex.split(options)]


@benchmark("gpu")
def coder_sizes(bench: Bench) -> Iterator[Row]:
    yardstick: list[tuple[str, list[Word]]] = [(f"yardstick's {each.stem}", [each])
                                               for each in YARDSTICK_KERNELS]
    totals = [0.0, 0.0]
    for name, words in yardstick + list(gallery_commands()):
        bench.run("runcl", *words, "--size", UHD, "device.png")
        on_host(bench).run("runcl", EXAMPLES.parent / "tests/formats/identity.cl", "-s", "picture=device.png",
                           "host.png")
        bench.require_same_picture("device.png", "host.png")
        ours, host = (bench.file_bytes(file) / 1000 for file in ("device.png", "host.png"))
        libpng = int(bench.run("pngprobe", "rival", "device.png").stdout) / 1000
        totals = [totals[0] + ours, totals[1] + host]
        yield Row(f"size of {name}, {UHD}", str(Figure(ours, "kB")),
                  f"{Figure(libpng, 'kB', 'libpng')}; {Figure(host, 'kB', 'the host')}",
                  f"{times(ours / libpng)} libpng's",
                  target("at most 1.5x, or under 100 kB", ours <= 1.5 * libpng or ours < 100))
    yield within("all of those", Figure(totals[0], "kB"), Figure(totals[1], "kB", "the host"), 1)


@benchmark("gpu")
def coder_still(bench: Bench) -> Iterator[Row]:
    host = on_host(bench).timed("runcl", "--size", UHD, PLASMA, "host.png")
    ours, theirs = bench.compare(still(bench, PLASMA, UHD),
                                 Entrant("runcl, compressing on the host", host, "host.png"), runs=9)
    yield within(f"plasma, {UHD}, cold", ours, theirs, 1)
    with bench.warm_worker() as (warm, option):
        small = replace(still(warm, PLASMA, "640x480", *option), who="runcl, 640x480, warm")
        theirs, = warm.compare(small, runs=61)
        ours, = warm.compare(still(warm, PLASMA, UHD, *option), runs=61)
    yield within(f"plasma, {UHD}, warm", ours, theirs, 1.5)
