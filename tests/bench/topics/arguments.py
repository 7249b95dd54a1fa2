"""What values, passes and inputs cost."""

from collections.abc import Iterator

from harness import KERNELS, YARDSTICK, Bench, Entrant, Trial, Word, benchmark
from table import Figure, Row, target, within

EMPTY_PASSES = """#pragma runcl buffer state
#pragma runcl pass nothing repeat={repeat}
kernel void nothing(global float *state) {{}}
kernel void render(int width, int height, global float *out) {{}}
"""


def copying(picture: str, output: str, gain: int = 1) -> list[Word]:
    return ["-s", f"picture={picture}", "-s", f"gain={gain}", KERNELS / "copy.cl", output]


@benchmark("cpu", "gpu")
def changed_value(bench: Bench) -> Iterator[Row]:
    bench.run("runcl", YARDSTICK / "gradient.cl", "in.png")
    reports = [bench.report(*copying("in.png", "out.png", gain)) for gain in (1, 2, 3)]
    builds = sum(not report["cached"] for report in reports[1:])
    yield Row("a value changed twice", f"{builds} builds", target=target("no build", builds == 0))


@benchmark("cpu", "gpu")
def empty_passes(bench: Bench) -> Iterator[Row]:
    """Both sides time their own launches, which the driver's start-up would drown.

    A CPU driver's time swings threefold with how its threads wake, hence the many runs.
    """
    passes, side = 1000, 16

    def rendering(repeat: int) -> Trial:
        kernel = bench.write(f"passes{repeat}.cl", EMPTY_PASSES.format(repeat=repeat))
        return lambda: float(bench.report("--size", f"{side}x{side}", kernel, "out.png")["ms"]["render"])

    many, one, bare = bench.race(rendering(1 + passes), rendering(1),
                                 bench.self_timed(bench.program("enqueue"), passes, side * side),
                                 runs=41 if bench.device == "cpu" else 9)
    yield within(f"{passes:,} more passes of an empty kernel, launches alone", Figure(many - one),
                 Figure(bare, who="a bare enqueue loop in C, warm"), 1.2)


@benchmark("cpu", "gpu")
def input_growth(bench: Bench) -> Iterator[Row]:
    large, small = "4048x2277", "1280x720"
    for extension in ("png", "npy"):
        for size in (large, small):
            bench.run("runcl", "--size", size, YARDSTICK / "plasma.cl", f"{size}.{extension}")
        work, peer = f"copying a `.{extension}` of {large}", f"runcl, a tenth of the pixels ({small})"
        whole, tenth = (copying(f"{size}.{extension}", f"{size}-copy.png") for size in (large, small))
        ours, theirs = bench.compare(Entrant("", bench.timed("runcl", *whole), f"{large}-copy.png"),
                                     Entrant(peer, bench.timed("runcl", *tenth), f"{small}-copy.png"),
                                     runs=3)
        yield within(f"{work}, cold", ours, theirs, 12)
        ours, theirs = bench.compare(Entrant("", bench.peak_memory("runcl", *whole), unit="MB"),
                                     Entrant(peer, bench.peak_memory("runcl", *tenth), unit="MB"),
                                     runs=3, warm_up=False)
        yield within(f"{work}, peak memory", ours, theirs, 12)
