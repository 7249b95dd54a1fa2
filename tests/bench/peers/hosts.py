"""The two OpenCL hosts in C, and runcl's own part in a race with them."""

from pathlib import Path

from harness import CORES, Bench, Entrant, Word

TUNED = f"zlib level 1 on {CORES} threads"


def still(bench: Bench, kernel: Path, size: str, *options: Word) -> Entrant:
    return Entrant("", bench.timed("runcl", "--size", size, *options, kernel, "out.png"), "out.png")


def plain(bench: Bench, kernel: Path, size: str) -> Entrant:
    trial = bench.until_written(bench.program("plain"), *size.split("x"), kernel, "plain.png")
    return Entrant("plain.c, cold, libpng's defaults on one thread", trial, "plain.png")


def tuned(bench: Bench, kernel: Path, size: str) -> Entrant:
    trial = bench.until_written(bench.program("tuned"), *size.split("x"), kernel, "tuned.png")
    return Entrant(f"tuned.c, cold, {TUNED}", trial, "tuned.png")


def warm_tuned(bench: Bench, kernel: Path, size: str) -> Entrant:
    trial = bench.self_timed(bench.program("tuned"), *size.split("x"), kernel, "tuned.png", 15)
    return Entrant(f"tuned.c, warm, in a loop, {TUNED}", trial, "tuned.png")
