"""Posters and shards."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from harness import EXAMPLES, YARDSTICK, Bench, Entrant, Missing, Word, benchmark, clock
from table import Figure, Row, at_most, faster, within


@benchmark("cpu")
def poster(bench: Bench) -> Iterator[Row]:
    work = "`--bands`, gradient, 20000x20000"
    whole, tenth = (("runcl", "--bands", "--size", size, YARDSTICK / "gradient.cl", output)
                    for size, output in (("20000x20000", "whole.png"), ("20000x2000", "tenth.png")))
    ours, shorter = bench.compare(Entrant("", bench.timed(*whole), "whole.png"),
                                  Entrant("runcl, a tenth of the rows", bench.timed(*tenth), "tenth.png"),
                                  runs=3)
    yield within(f"{work}, cold", ours, shorter, 11)
    yield at_most(f"{work}, peak memory", Figure(bench.peak_memory(*whole)(), "MB"), 400)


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
    cores, size, samples = two_cores(), "320x240", 1024

    def with_threads(count: int) -> Bench:
        # PoCL starts a thread for each core of the machine; versions 3 and 4 name the limit differently.
        limits = {"POCL_MAX_PTHREAD_COUNT": str(count), "POCL_CPU_MAX_CU_COUNT": str(count)}
        return replace(bench, environment=bench.environment | limits)

    def render(on: list[int], *arguments: Word) -> list[Word]:
        return ["taskset", "-c", ",".join(map(str, on)), "runcl", "--size", size, "--samples", samples,
                EXAMPLES / "pathtracer.cl", *arguments]

    def in_shards() -> float:
        parts = [bench.folder / f"part{index}" for index in range(len(cores))]
        for part in parts:
            part.unlink(missing_ok=True)
        bench.settle()
        start = clock()
        with ExitStack() as running:
            for index, core in enumerate(cores):
                command = render([core], "--shard", f"{index}/2", "--checkpoint", parts[index],
                                 f"{index}.png")
                running.enter_context(with_threads(1).running(*command))
        with bench.running("runcl", "--merge", *parts, "merged.png"):
            pass  # bench.run() would first wait for the shards' teardown
        return clock() - start

    def unshared(who: str, on: list[int]) -> Entrant:
        output = f"whole{len(on)}.png"
        return Entrant(f"one runcl on {who}, cold", with_threads(len(on)).timed(*render(on, output)), output)

    ours, one, both = bench.compare(Entrant("", in_shards, "merged.png"), unshared("one core", cores[:1]),
                                    unshared("both cores", cores), runs=3)
    work = f"path tracer, {size}, {samples} samples, cold, in two shards of one core each, merged"
    yield faster(work, ours, one, 1.8)
    yield faster(work, ours, both)
