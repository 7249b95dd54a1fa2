"""Filling paths with examples/contours.cl, beside Cairo."""

from collections.abc import Iterator

from drawings import random_drawing
from harness import CORES, EXAMPLES, Bench, Entrant, Word, benchmark
from table import Row, amount, faster, target


@benchmark("gpu")
def contours(bench: Bench) -> Iterator[Row]:
    """Drawing alone is the device's time in all four kernels, and Cairo's from the first path to the last."""
    paths, width, height = 10_000, 3840, 2160
    work, peer = f"{paths:,} paths, {width}x{height}", f"Cairo, in {CORES} bands on {CORES} threads"
    drawing = bench.write("paths.json", random_drawing(paths, width, height, reach=150))
    job: list[Word] = ["--size", f"{width}x{height}", "-s", f"drawing={drawing}", EXAMPLES / "contours.cl",
                       "ours.png"]
    cairofill: list[Word] = [bench.program("cairofill"), drawing, width, height, "cairo.png"]

    ours, theirs = bench.compare(Entrant("", bench.device_time(None, *job)),
                                 Entrant(peer, bench.self_timed(*cairofill)), runs=3)
    yield faster(f"{work}, drawing alone, with no transfer", ours, theirs, 10)
    ours, theirs = bench.compare(
        Entrant("", bench.timed("runcl", *job), "ours.png"),
        Entrant(f"{peer}, cold, its PNG on one thread", bench.timed(*cairofill), "cairo.png"),
        runs=3, warm_up=False)
    yield faster(f"{work}, cold, from JSON to PNG", ours, theirs)
    psnr = bench.psnr("ours.png", "cairo.png")
    yield Row(f"{work}: PSNR against Cairo", amount(psnr, "dB"), target=target("at least 40 dB", psnr >= 40))
