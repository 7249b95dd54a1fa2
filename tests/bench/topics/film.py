"""Frames and samples."""

import re
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import EXAMPLES, KERNELS, PEERS, YARDSTICK, Bench, CommandFailed, Trial, benchmark
from peers.ffmpeg import ffmpeg_gradient
from table import Row, amount, at_least, faster, verdict, within

GRADIENT = YARDSTICK / "gradient.cl"
PATH_TRACER = EXAMPLES / "pathtracer.cl"


def into_empty(folder: Path, trial: Trial) -> Trial:
    """Keeps the cost of deleting the last run's files out of the time."""
    def empty_and_run() -> float:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return trial()
    return empty_and_run


def rewriting(source: Path, target: Path) -> Trial:
    """Writes the files of one folder to another, from memory, on several threads."""
    def trial() -> float:
        contents = {target / file.name: file.read_bytes() for file in source.iterdir()}
        start = time.perf_counter()
        with ThreadPoolExecutor() as pool:
            list(pool.map(Path.write_bytes, contents, contents.values()))
        return 1000 * (time.perf_counter() - start)
    return into_empty(target, trial)


@benchmark("gpu")
def sequence_4k(bench: Bench) -> Iterator[Row]:
    frames, size, folder = 240, "3840x2160", bench.folder / "frames"
    work = f"{frames} frames of plasma, {size}, to PNG files"
    render = bench.timed("runcl", "--size", size, "--frames", frames, KERNELS / "waves.cl", "frames/%04d.png")
    ours, writing = bench.race(into_empty(folder, render), rewriting(folder, bench.folder / "copies"), runs=3)
    rate, ceiling = 1000 * frames / ours, 1000 * frames / writing
    yield at_least(work, rate, 100, "frames/s")
    yield Row(work, amount(rate, "frames/s"), f"only writing them: {amount(ceiling, 'frames/s')}",
              f"{rate / ceiling:.2f} of it", "200 frames/s, or 0.8", verdict(rate >= min(200, 0.8 * ceiling)))

    cupy = bench.self_timed(bench.python("cupy", "cv2"), PEERS / "cupy_opencv.py", size, 12)()
    if bench.largest_difference("frames/0011.png", "cupy11.png") > 1:
        raise CommandFailed("CuPy draws another picture")
    yield faster(work, ours / frames, "CuPy and OpenCV", cupy, 20, "ms/frame")


@benchmark("cpu")
def sequence_hd(bench: Bench) -> Iterator[Row]:
    frames, size, folder = 60, "1920x1080", bench.folder / "frames"
    render = bench.timed("runcl", "--size", size, "--frames", frames, GRADIENT, "frames/%04d.png")
    peer = ffmpeg_gradient(bench, size, frames, "frames/%04d.png")
    ours, ffmpeg = bench.race(into_empty(folder, render), into_empty(folder, peer), runs=3)
    yield faster(f"{frames} frames of gradient, {size}, to PNG files", ours, "FFmpeg", ffmpeg, 3)


@benchmark("gpu")
def kernel_share(bench: Bench) -> Iterator[Row]:
    users_kernels = re.findall(r"kernel\s+void\s+(\w+)", PATH_TRACER.read_text())
    bench.run("runcl", "--samples", 2, PATH_TRACER, "out.png")
    report = bench.report("--profile", "--size", "1920x1080", "--samples", 4096, PATH_TRACER, "out.png")
    inside = sum(each["ms"] for each in report["passes"] if each["name"] in users_kernels)
    after_start = report["ms"]["total"] - report["ms"]["start"] - report["ms"]["build"]
    yield Row("path tracer, 1920x1080, 4,096 samples, after start-up", amount(after_start),
              f"its kernel alone: {amount(inside)}", f"{inside / after_start:.0%} in the kernel",
              "at least 85%", verdict(inside >= 0.85 * after_start))


@benchmark("cpu", "gpu")
def flat_memory(bench: Bench) -> Iterator[Row]:
    for what, count, kernel, size, output in (("frames", 60, GRADIENT, "1280x720", "%04d.png"),
                                              ("samples", 16, PATH_TRACER, "320x240", "out.png")):
        many, few = (bench.peak_memory("runcl", "--size", size, f"--{what}", number, kernel, output)
                     for number in (10 * count, count))
        few()  # compiling takes memory too
        ours, tenth = bench.race(many, few, runs=1, warm_up=False)
        yield within(f"peak memory, {10 * count} {what}, {size}", ours, f"{count} {what}", tenth, 1.1, "MB")
