"""A warm device, posters and shards."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from harness import EXAMPLES, YARDSTICK, Bench, Missing, Trial, Word, benchmark
from table import Row, at_most, faster, within

GRADIENT = YARDSTICK / "gradient.cl"


@contextmanager
def warm_render(bench: Bench, kernel: Path, size: str) -> Iterator[Trial]:
    try:
        yield bench.timed("runcl", "--keep-warm", 20, "--size", size, kernel, "out.png")
    finally:
        bench.run("runcl", "--keep-warm", 0, "--size", "1x1", kernel, "out.png")


@benchmark("gpu")
def warm_gpu(bench: Bench) -> Iterator[Row]:
    plasma, size = YARDSTICK / "plasma.cl", "3840x2160"
    # Not in turns: while a warm worker holds the GPU, the driver starts faster for plain too.
    plain, = bench.race(bench.plain(plasma, size), runs=3)
    with warm_render(bench, plasma, size) as render:
        large, = bench.race(render, runs=31)
    yield at_most(f"warm device, plasma, {size}", large, 25)
    yield faster(f"warm device, plasma, {size}", large, "plain", plain, 80)
    with warm_render(bench, plasma, "640x480") as render:
        small, = bench.race(render, runs=31)
    yield at_most("warm device, plasma, 640x480", small, 8)


@benchmark("cpu")
def warm_cpu(bench: Bench) -> Iterator[Row]:
    with warm_render(bench, GRADIENT, "640x480") as render:
        ours, plain = bench.race(render, bench.plain(GRADIENT, "640x480"), runs=21)
    yield faster("warm device, gradient, 640x480", ours, "plain", plain, 8)


@benchmark("cpu")
def poster(bench: Bench) -> Iterator[Row]:
    work = "`--bands`, gradient, 20000x20000"
    whole, tenth = (("runcl", "--bands", "--size", size, GRADIENT, "out.png")
                    for size in ("20000x20000", "20000x2000"))
    ours, shorter = bench.race(bench.timed(*whole), bench.timed(*tenth), runs=3)
    yield within(work, ours, "a tenth of the rows", shorter, 11)
    yield at_most(f"{work}, peak memory", bench.peak_memory(*whole)(), 400, "MB")


def two_cores() -> list[int]:
    """Two processors that are not threads of one core, if there are such."""
    def core(processor: int) -> str:
        siblings = Path(f"/sys/devices/system/cpu/cpu{processor}/topology/thread_siblings_list")
        return siblings.read_text() if siblings.exists() else str(processor)

    first, *others = sorted(os.sched_getaffinity(0))
    if not others:
        raise Missing("two cores")
    return [first, min(others, key=lambda other: core(other) == core(first))]


@benchmark("cpu")
def shards(bench: Bench) -> Iterator[Row]:
    # PoCL starts a thread for each core of the machine; versions 3 and 4 name the limit differently.
    one_thread = {"POCL_MAX_PTHREAD_COUNT": "1", "POCL_CPU_MAX_CU_COUNT": "1"}
    bench = replace(bench, environment=bench.environment | one_thread)
    cores, size, samples = two_cores(), "320x240", 128

    def render(core: int, *arguments: Word) -> list[Word]:
        return ["taskset", "-c", core, "runcl", "--size", size, "--samples", samples,
                EXAMPLES / "pathtracer.cl", *arguments]

    def in_shards() -> float:
        parts = [bench.folder / f"part{index}" for index in range(len(cores))]
        for part in parts:
            part.unlink(missing_ok=True)
        start = time.perf_counter()
        with ExitStack() as running:
            for index, core in enumerate(cores):
                command = render(core, "--shard", f"{index}/2", "--checkpoint", parts[index], f"{index}.png")
                running.enter_context(bench.running(*command))
        bench.run("runcl", "--merge", *parts, "merged.png")
        return 1000 * (time.perf_counter() - start)

    two, one = bench.race(in_shards, bench.timed(*render(cores[0], "whole.png")), runs=3)
    yield faster(f"two shards, merged, path tracer, {size}, {samples} samples", two, "one core", one, 1.8)
