"""What the acceleration structures of the volume and mesh examples gain, in device time."""

from collections.abc import Iterator

from harness import EXAMPLES, Bench, Trial, Word, benchmark
from table import Row, at_most, faster, within


def device_time(bench: Bench, kernel: str | None, *arguments: Word) -> Trial:
    """Of one kernel, or of all."""
    def trial() -> float:
        passes = bench.report("--profile", *arguments)["passes"]
        return float(sum(each["ms"] for each in passes if kernel in (None, each["name"])))
    return trial


def picture_size(bench: Bench) -> str:
    """Enough pixels to fill the device."""
    device = bench.report("--size", "1x1", EXAMPLES / "gradient.cl", "out.png")["device"]
    return "1920x1080" if device["type"] == "gpu" else "320x180"


@benchmark("cpu", "gpu")
def volume_skipping(bench: Bench) -> Iterator[Row]:
    """The orbital, with room around it. The pass that finds the block maxima counts too."""
    bench.run(bench.python("numpy"), EXAMPLES / "data/orbital.py", "sparse.npy", 256, 110)
    size = picture_size(bench)
    common: list[Word] = ["--size", size, "-s", "volume=sparse.npy", "-s", "rate=2", EXAMPLES / "volume.cl"]
    trials = [device_time(bench, None, *common, "-s", f"skip={skip}", f"{skip}.png") for skip in (1, 0)]
    skipping, plain = bench.race(*trials, runs=3, warm_up=False)
    yield faster(f"a sparse volume of 256³, {size}", skipping, "without skipping", plain, 2)
    yield at_most("what skipping changes", bench.largest_difference("0.png", "1.png"), 1, "level")


@benchmark("cpu", "gpu")
def mesh_growth(bench: Bench) -> Iterator[Row]:
    """The same knot, cut ten times as finely each way."""
    size, samples = picture_size(bench), 8
    trials = []
    for fineness in (10, 1):
        text = bench.run(bench.python("numpy"), EXAMPLES / "data/knot.py", fineness).stdout
        mesh = bench.write(f"knot{fineness}.obj", text)
        trials.append(device_time(bench, "render", "--size", size, "--samples", samples, "-s", f"mesh={mesh}",
                                  EXAMPLES / "mesh.cl", "out.png"))
    fine, coarse = bench.race(*trials, runs=3, warm_up=False)
    yield within(f"a sample of 1,440,000 triangles, {size}", fine / samples, "14,400", coarse / samples, 4)
