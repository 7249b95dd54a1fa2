"""What values, passes and inputs cost."""

from collections.abc import Iterator

from harness import KERNELS, YARDSTICK, Bench, Trial, Word, benchmark
from table import Row, verdict, within

EMPTY_PASSES = """#pragma runcl buffer state
#pragma runcl pass nothing repeat={repeat}
kernel void nothing(global float *state) {{}}
kernel void render(int width, int height, global float *out) {{}}
"""


def copying(picture: str, gain: int = 1) -> list[Word]:
    return ["-s", f"picture={picture}", "-s", f"gain={gain}", KERNELS / "copy.cl", "out.png"]


@benchmark("cpu", "gpu")
def changed_value(bench: Bench) -> Iterator[Row]:
    bench.run("runcl", YARDSTICK / "gradient.cl", "in.png")
    reports = [bench.report(*copying("in.png", gain)) for gain in (1, 2, 3)]
    builds = sum(not report["cached"] for report in reports[1:])
    yield Row("a value changed twice", f"{builds} builds", target="no build", met=verdict(builds == 0))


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
                                 bench.self_timed(bench.program("enqueue"), passes, side * side), runs=41)
    yield within(f"{passes:,} more passes of an empty kernel", many - one, "bare enqueue loop", bare, 1.2)


@benchmark("cpu", "gpu")
def input_growth(bench: Bench) -> Iterator[Row]:
    large, small = "4048x2277", "1280x720"
    for extension in ("png", "npy"):
        inputs = {f"{size}.{extension}": size for size in (large, small)}
        for name, size in inputs.items():
            bench.run("runcl", "--size", size, YARDSTICK / "plasma.cl", name)
        for measure, unit in ((bench.timed, "ms"), (bench.peak_memory, "MB")):
            trials = [measure("runcl", *copying(name)) for name in inputs]
            ours, tenth = bench.race(*trials, runs=3, warm_up=unit == "ms")
            yield within(f"a `.{extension}` input of {large}", ours, "a tenth of it", tenth, 12, unit)
