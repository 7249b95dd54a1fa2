"""What the acceleration structures of the volume and mesh examples gain, in device time."""

from collections.abc import Iterator

from harness import EXAMPLES, Bench, Word, benchmark
from table import Figure, Row, at_most, faster, within


def picture_size(bench: Bench) -> str:
    """Enough pixels to fill the device."""
    return "1920x1080" if bench.device == "gpu" else "320x180"


@benchmark("cpu", "gpu")
def volume_skipping(bench: Bench) -> Iterator[Row]:
    """The orbital, with room around it. The pass that finds the block maxima counts too."""
    bench.run(bench.python("numpy"), EXAMPLES / "data/orbital.py", "sparse.npy", 256, 110)
    size = picture_size(bench)
    common: list[Word] = ["--size", size, "-s", "volume=sparse.npy", "-s", "rate=2", EXAMPLES / "volume.cl"]
    trials = [bench.device_time(None, *common, "-s", f"skip={skip}", f"{skip}.png") for skip in (1, 0)]
    skipping, plain = bench.race(*trials, runs=3, warm_up=False)
    work = f"a sparse volume of 256³, {size}"
    yield faster(f"{work}, device time", Figure(skipping), Figure(plain, who="runcl, without skipping"), 2)
    change = Figure(bench.largest_difference("0.png", "1.png"), "of 255")
    yield at_most(f"{work}: what skipping changes", change, 1)


@benchmark("cpu", "gpu")
def mesh_growth(bench: Bench) -> Iterator[Row]:
    """The same knot, cut ten times as finely each way."""
    size, samples = picture_size(bench), 8
    trials = []
    for fineness in (10, 1):
        text = bench.run(bench.python("numpy"), EXAMPLES / "data/knot.py", fineness).stdout
        mesh = bench.write(f"knot{fineness}.obj", text)
        trials.append(bench.device_time("render", "--size", size, "--samples", samples, "-s", f"mesh={mesh}",
                                        EXAMPLES / "mesh.cl", "out.png"))
    fine, coarse = bench.race(*trials, runs=3, warm_up=False)
    yield within(f"a sample of 1,440,000 triangles, {size}, device time, without building the tree",
                 Figure(fine / samples), Figure(coarse / samples, who="runcl, 14,400 triangles"), 4)
