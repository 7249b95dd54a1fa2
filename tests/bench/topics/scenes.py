"""Large meshes beside Assimp and Embree, and the light of a scene beside Cycles."""

import shutil
import statistics
from array import array
from collections.abc import Iterator

from harness import CORES, EXAMPLES, KERNELS, PEERS, Bench, CommandFailed, Word, benchmark
from table import Figure, Row, beyond, target, times, within

RAYS = KERNELS / "rays.cl"
SCENE = EXAMPLES / "scene.cl"
MILLION = 1_000_000
RATE = "million a second"


def knot(bench: Bench, triangles: int, extension: str) -> str:
    name = f"{triangles}.{extension}"
    bench.run(bench.python("numpy"), PEERS / "knot_mesh.py", triangles, name)
    return name


def floats_in(bench: Bench, raw: str) -> "array[float]":
    return array("f", (bench.folder / raw).read_bytes())


@benchmark("cpu", "gpu")
def scene_rays(bench: Bench) -> Iterator[Row]:
    side, samples = (4096, 8) if bench.device == "gpu" else (1024, 2)
    mesh, triangles = knot(bench, MILLION, "glb"), knot(bench, MILLION, "bin")
    for scattered, kind in enumerate(("a camera's rays", "rays between random points")):
        words: list[Word] = ["--size", f"{side}x{side}", "--samples", samples, "--layout", "gray",
                             "-s", f"mesh={mesh}", "-s", f"scattered={scattered}", RAYS, "hits.raw"]
        ours, = bench.race(bench.device_time("render", *words), runs=3, warm_up=False)
        embree: list[Word] = [bench.program("embreerays"), triangles, side, scattered]
        times_taken, shares_hit = zip(*(map(float, bench.run(*embree).stdout.split()) for _ in range(3)))
        if abs(statistics.fmean(floats_in(bench, "hits.raw")) - shares_hit[0]) > 1e-4:
            raise CommandFailed("Embree's rays hit more or less often")
        rate = side * side * samples / ours / 1000
        theirs = side * side / statistics.median(times_taken) / 1000
        yield Row(f"{kind}, a million triangles", str(Figure(rate, RATE)),
                  str(Figure(theirs, RATE, f"Embree, {CORES} cores")), f"{times(rate / theirs)} the rate",
                  target("at least 10x", rate >= 10 * theirs) if bench.device == "gpu" else "")


@benchmark("gpu")
def scene_load(bench: Bench) -> Iterator[Row]:
    def command(mesh: str) -> list[Word]:
        return ["runcl", "--size", "8x8", "--samples", 1, "-s", f"mesh={mesh}", SCENE, "out.png"]

    for extension in "ply", "glb":
        mesh = knot(bench, MILLION, extension)
        reading = bench.self_timed("python3", PEERS / "assimp_time.py", mesh)
        ours, assimp = bench.race(bench.timed(*command(mesh)), reading, runs=3)
        yield beyond(f"scene.cl, a million triangles from a .{extension}, 8x8, the whole cold command",
                     Figure(ours), Figure(assimp, who="Assimp's reading alone"), 1000)
    large = knot(bench, 10 * MILLION, "glb")
    for measure, unit, runs in (bench.timed, "ms", 3), (bench.peak_memory, "MB", 1):
        many, few = bench.race(measure(*command(large)), measure(*command(mesh)), runs=runs, warm_up=False)
        yield within("the same with ten million", Figure(many, unit), Figure(few, unit, "runcl, a million"),
                     12)


@benchmark("cpu")
def scene_beside_cycles(bench: Bench) -> Iterator[Row]:
    """Each picture is shrunk to 4x3 regions, whose means have a million samples."""
    width, height, samples = 128, 96, 1024
    data = EXAMPLES / "data"
    # Debian's Blender takes its modules from the first Python on the path.
    blender: list[Word] = ["env", "PATH=/usr/bin:/bin", str(shutil.which(bench.program("blender")))]
    bench.run(*blender, "-b", "--factory-startup", "--python-exit-code", 1, "-P", PEERS / "cycles_room.py",
              "--", data / "room.glb", data / "sky.exr", width, height, samples, bench.folder / "cycles.exr")
    bench.run("runcl", SCENE, "--size", f"{width}x{height}", "--samples", samples, "--denoise=no",
              "-s", "glints=0", "-s", "bounces=64", "ours.exr")
    for name in "ours", "cycles":
        bench.run("runcl", KERNELS / "regions.cl", "-s", f"picture={name}.exr", f"{name}.raw")
    pairs = zip(floats_in(bench, "ours.raw"), floats_in(bench, "cycles.raw"))
    apart = [100 * abs(ours / theirs - 1) for ours, theirs in pairs]
    yield Row("scene.cl's room, the mean of each channel in 12 regions", "", "Cycles",
              f"{statistics.mean(apart):.1f}% apart on average, and {max(apart):.1f}% at most",
              target("at most 2%", max(apart) <= 2))
