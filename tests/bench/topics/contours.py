"""Filling paths with examples/contours.cl, beside Cairo."""

from collections.abc import Iterator

from drawings import random_drawing
from harness import EXAMPLES, Bench, benchmark
from table import Row, at_least, faster


@benchmark("gpu")
def contours(bench: Bench) -> Iterator[Row]:
    """Drawing alone: the device's time in all four kernels, and Cairo's from the first path to the last."""
    paths, width, height = 10_000, 3840, 2160
    drawing = bench.write("paths.json", random_drawing(paths, width, height, reach=150))

    def device_time() -> float:
        report = bench.report("--profile", "--size", f"{width}x{height}", "-s", f"drawing={drawing}",
                              EXAMPLES / "contours.cl", "ours.png")
        return float(sum(each["ms"] for each in report["passes"]))

    cairo = bench.self_timed(bench.program("cairofill"), drawing, width, height, "cairo.png")
    ours, theirs = bench.race(device_time, cairo, runs=3)
    yield faster(f"{paths:,} paths at {width}x{height}, drawing time", ours, "Cairo", theirs, 10)
    measures = bench.run(bench.program("pngprobe"), "diff", "ours.png", "cairo.png").stdout
    yield at_least("its PSNR against Cairo's picture", float(measures.split()[-1]), 40, "dB")
