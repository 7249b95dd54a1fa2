"""What --lanes gains on a CPU, and what it adds to a first run."""

import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness import EXAMPLES, YARDSTICK, Bench, CommandFailed, Entrant, Missing, Word, benchmark
from table import Figure, Row, faster, within
from topics.shaders import best_liked_of_one_pass

LEAST_PSNR = 40  # a few rays at edges round the other way
WITHOUT = "`--lanes=no`"
WAYS = [("", "--lanes"), (WITHOUT, "--lanes=no")]
RENDERERS: dict[str, list[Word]] = {"spheres": [], "volume": [], "mandelbrot": [],
                                    "pathtracer": ["--samples", 2], "mesh": ["--samples", 2]}


def kernel_time(bench: Bench, who: str, kernel: str, *words: Word) -> Entrant:
    """The median of --bench, which leaves out the driver's last compilation."""
    def trial() -> float:
        passes = bench.report("--bench", *words)["bench"][0]["passes"]
        return float(next(each["median_ms"] for each in passes if each["name"] == kernel))
    return Entrant(who, trial)


def require_lanes(bench: Bench) -> None:
    if "runcl_lanes_" not in bench.run("runcl", "--emit-cl", "--lanes", YARDSTICK / "march.cl").stdout:
        raise Missing("clang and llvm-spirv")


def require_like_pictures(bench: Bench, *words: Word) -> None:
    for choice in ("yes", "no"):
        bench.run("runcl", f"--lanes={choice}", *words, f"{choice}.png")
    if bench.psnr("yes.png", "no.png") < LEAST_PSNR:
        raise CommandFailed("lanes draw another picture")


def both_ways(bench: Bench, *words: Word) -> list[Entrant]:
    return [kernel_time(bench, who, "render", option, *words) for who, option in WAYS]


@benchmark("cpu")
def lanes_march(bench: Bench) -> Iterator[Row]:
    require_lanes(bench)
    size: list[Word] = ["--size", "1920x1080"]
    require_like_pictures(bench, *size, YARDSTICK / "march.cl")
    by_hand = kernel_time(bench, "`march_lanes.cl`", "lanes", *size, YARDSTICK / "march_lanes.cl")
    ours, without, theirs = bench.compare(*both_ways(bench, *size, YARDSTICK / "march.cl"), by_hand,
                                          runs=3, warm_up=False)
    yield faster("`march.cl`, 1920x1080", ours, without, 12)
    yield within("", ours, theirs, 1.3)


@benchmark("cpu")
def lanes_examples(bench: Bench) -> Iterator[Row]:
    require_lanes(bench)
    pairs = []
    for name, options in RENDERERS.items():
        entrants = both_ways(bench, *options, EXAMPLES / f"{name}.cl")
        pairs.append(bench.compare(*entrants, runs=3, warm_up=False))
        yield faster(f"`{name}.cl`" + (", 2 samples" if options else ""), pairs[-1][0], pairs[-1][1], 1)
    ours, without = (statistics.geometric_mean(pair[side].value for pair in pairs) for side in (0, 1))
    yield faster(f"the geometric mean of those {len(pairs)}", Figure(ours), Figure(without, who=WITHOUT), 5)


@benchmark("cpu")
def lanes_demo(bench: Bench) -> Iterator[Row]:
    require_lanes(bench)
    ours, without = bench.compare(
        *(Entrant(who, bench.timed("runcl", option, EXAMPLES / "pathtracer.cl", "out.png"))
          for who, option in WAYS), runs=3)
    yield faster("`make demo`, the whole command with its kernel cached", ours, without, 3)


def first_runs(bench: Bench, work: str, sources: list[Path]) -> Row:
    """Both caches are new, apart from runcl's own kernels. The ratio is the median of each source's."""
    caches = {name: str(bench.folder / work / name) for name in ("XDG_CACHE_HOME", "POCL_CACHE_DIR")}
    fresh = replace(bench, environment=bench.environment | caches)
    small: list[Word] = ["--size", "64x36", "--samples", 1]
    for option in ("--samples=2", "--aa=2", "--tonemap=aces", "--tonemap=srgb"):
        fresh.run("runcl", *small, option, YARDSTICK / "gradient.cl", "out.png")
    pairs = [[fresh.run("runcl", f"--lanes={choice}", *small, source, "out.png").milliseconds
              for choice in ("yes", "no")] for source in sources]
    ours, without = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
    return within(f"a first run at 64x36, the median of {len(pairs)} {work}", Figure(ours),
                  Figure(without, who=WITHOUT), 1.5)


@benchmark("cpu")
def lanes_first_run_of_kernels(bench: Bench) -> Iterator[Row]:
    require_lanes(bench)
    examples = [each for each in sorted(EXAMPLES.glob("*.cl")) if "#pragma runcl lanes" in each.read_text()]
    yield first_runs(bench, "kernels", [YARDSTICK / "march.cl", *examples])


@benchmark("cpu")
def lanes_first_run_of_shaders(bench: Bench) -> Iterator[Row]:
    sources = [bench.write(f"{shader['info']['id']}.glsl", shader["renderpass"][0]["code"])
               for shader in best_liked_of_one_pass()]
    yield first_runs(bench, "shaders", sources)
