"""Frames and samples."""

import re
import shutil
from collections.abc import Iterator

from harness import CORES, EXAMPLES, PEERS, YARDSTICK, Bench, Entrant, Trial, benchmark
from peers.ffmpeg import ffmpeg_gradient
from table import Figure, Row, faster, target, within

GRADIENT = YARDSTICK / "gradient.cl"
PATH_TRACER = EXAMPLES / "pathtracer.cl"


def sequence(bench: Bench, who: str, trial: Trial, folder: str, frames: int) -> Entrant:
    """Keeps the cost of deleting the last run's files out of the time."""
    def empty_folder() -> None:
        shutil.rmtree(bench.folder / folder, ignore_errors=True)
        (bench.folder / folder).mkdir()
    return Entrant(who, trial, f"{folder}/*", frames=frames).after(empty_folder)


@benchmark("cpu")
def sequence_hd(bench: Bench) -> Iterator[Row]:
    frames, size = 60, "1920x1080"
    render = bench.timed("runcl", "--size", size, "--frames", frames, GRADIENT, "ours/%04d.png")
    ffmpeg = ffmpeg_gradient(bench, size, frames, "ffmpeg/%04d.png")
    pillow = bench.until_written(bench.python("pyopencl", "PIL"), PEERS / "pyopencl_pillow.py", size,
                                 GRADIENT, frames, "pillow/{:04}.png")
    how = f"cold, level 1 on {CORES} threads"
    ours, *peers = bench.compare(sequence(bench, "", render, "ours", frames),
                                 sequence(bench, f"FFmpeg, {how}", ffmpeg, "ffmpeg", frames),
                                 sequence(bench, f"PyOpenCL and Pillow, {how}", pillow, "pillow", frames),
                                 runs=3)
    for folder, theirs in zip(("ffmpeg", "pillow"), peers):
        bench.require_same_picture(f"ours/{frames - 1:04}.png", f"{folder}/{frames - 1:04}.png")
        yield faster(f"{frames} frames of gradient, {size}, to PNG files, cold", ours, theirs, 3)


@benchmark("gpu")
def kernel_share(bench: Bench) -> Iterator[Row]:
    users_kernels = re.findall(r"kernel\s+void\s+(\w+)", PATH_TRACER.read_text())
    bench.run("runcl", "--samples", 2, PATH_TRACER, "out.png")
    report = bench.report("--profile", "--size", "1920x1080", "--samples", 4096, PATH_TRACER, "out.png")
    inside = sum(each["ms"] for each in report["passes"] if each["name"] in users_kernels)
    after_start = report["ms"]["total"] - report["ms"]["start"] - report["ms"]["build"]
    yield Row("path tracer, 1920x1080, 4,096 samples, after start-up",
              str(Figure(after_start, file_bytes=bench.file_bytes("out.png"))),
              str(Figure(inside, who="its kernel alone, in the same run")),
              f"{inside / after_start:.0%} in the kernel",
              target("at least 85%", inside >= 0.85 * after_start))


@benchmark("cpu", "gpu")
def flat_memory(bench: Bench) -> Iterator[Row]:
    for what, count, kernel, size, output in (("frames", 60, GRADIENT, "1280x720", "%04d.png"),
                                              ("samples", 16, PATH_TRACER, "320x240", "out.png")):
        many, few = (bench.peak_memory("runcl", "--size", size, f"--{what}", number, kernel, output)
                     for number in (10 * count, count))
        few()  # compiling takes memory too
        ours, tenth = bench.compare(Entrant("", many, unit="MB"),
                                    Entrant(f"runcl, {count} {what}", few, unit="MB"), runs=1, warm_up=False)
        yield within(f"peak memory, {10 * count} {what}, {size}", ours, tenth, 1.1)
