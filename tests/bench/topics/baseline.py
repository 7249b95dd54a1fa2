"""The same commands under this runcl and an earlier one, which --baseline names."""

from collections.abc import Iterator
from pathlib import Path

from harness import EXAMPLES, KERNELS, YARDSTICK, Bench, Entrant, Missing, Trial, Word, benchmark
from table import Row, within
from topics.arguments import EMPTY_PASSES, copying
from topics.editing import WITH_NUMBERS, edited, short_and_long
from topics.live import serving

GRADIENT, PLASMA = YARDSTICK / "gradient.cl", YARDSTICK / "plasma.cl"
MOST = 1.05


def earlier_runcl(bench: Bench) -> Path:
    if not bench.baseline:
        raise Missing("--baseline")
    return bench.baseline


def beside(bench: Bench, work: str, ours: Trial, theirs: Trial, runs: int) -> Row:
    figures = bench.compare(Entrant("", ours), Entrant("the earlier runcl", theirs), runs=runs)
    return within(work, figures[0], figures[1], MOST)


def same_command(bench: Bench, work: str, runs: int, *words: Word) -> Row:
    return beside(bench, work, bench.timed("runcl", *words), bench.timed(earlier_runcl(bench), *words), runs)


@benchmark("cpu", "gpu")
def baseline_cold(bench: Bench) -> Iterator[Row]:
    earlier = earlier_runcl(bench)
    runs = 15 if bench.device == "gpu" else 151
    yield same_command(bench, "gradient, 640x480, cold", runs, "--size", "640x480", GRADIENT, "out.png")
    yield same_command(bench, "a source of 3,000 lines, 640x480, cold", runs, "--size", "640x480",
                       short_and_long(bench)[1], "out.png")
    yield beside(bench, "a kernel that is in no cache, cold", edited(bench, "runcl", WITH_NUMBERS),
                 edited(bench, earlier, WITH_NUMBERS), 7)


@benchmark("cpu", "gpu")
def baseline_warm(bench: Bench) -> Iterator[Row]:
    """Warm, since starting a driver would hide a difference."""
    earlier_runcl(bench)
    is_gpu = bench.device == "gpu"
    short, long = short_and_long(bench)
    passes = bench.write("passes.cl", EMPTY_PASSES.format(repeat=10000))
    bench.run("runcl", "--size", "1920x1080", PLASMA, "in.png")
    # The earlier runcl does not know the pragma.
    bench.write("cornell.json", (EXAMPLES / "cornell.json").read_text())
    tracer_code = (EXAMPLES / "pathtracer.cl").read_text().replace("#pragma runcl lanes\n", "")
    tracer = bench.write("tracer.cl", tracer_code)
    film_size, samples_size = ("1920x1080", "1920x1080") if is_gpu else ("640x360", "160x120")
    commands: list[tuple[str, int, list[Word]]] = [
        ("gradient, 640x480", 301, ["--size", "640x480", GRADIENT, "out.png"]),
        ("gradient, 3840x2160", 31, ["--size", "3840x2160", GRADIENT, "out.png"]),
        ("gradient, 8000x8000, `--bands`", 11, ["--size", "8000x8000", "--bands", GRADIENT, "out.png"]),
        ("a source of 3,000 lines, 640x480", 301, ["--size", "640x480", long, "out.png"]),
        ("`pathtracer.cl`, 32x24, one sample", 101,
         ["--size", "32x24", "--samples", 1, tracer, "out.png"]),
        (f"`pathtracer.cl`, {samples_size}, 64 samples", 11,
         ["--size", samples_size, "--samples", 64, tracer, "out.png"]),
        (f"60 frames of plasma, {film_size}", 11,
         ["--size", film_size, "--frames", 60, KERNELS / "waves.cl", "f%02d.png"]),
        ("10,000 empty passes", 101, ["--size", "16x16", passes, "out.png"]),
        ("copying a 1920x1080 PNG", 101, copying("in.png", "out.png")),
        ("a sweep of 100 cells", 11, ["--size", "64x64", "--sweep", "gain=0:2:100", short, "out.png"]),
    ]
    with bench.warm_worker() as (warm, option):
        for work, runs, words in commands:
            yield same_command(warm, f"{work}, warm", runs, *option, *words)


@benchmark("cpu", "gpu")
def baseline_live(bench: Bench) -> Iterator[Row]:
    earlier, source = earlier_runcl(bench), short_and_long(bench)[0]
    bench.settle()
    size = "1280x720"
    with serving(bench, size, source=source) as ours, serving(bench, size, earlier, source) as theirs:
        work = f"from slider to picture, {size}, beyond the kernel"
        yield beside(bench, work, ours.slide, theirs.slide, 101)
