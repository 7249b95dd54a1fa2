"""Frames and samples."""

import re
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from harness import CORES, EXAMPLES, KERNELS, PEERS, YARDSTICK, Bench, Entrant, Trial, Word, benchmark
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


def rewriting(source: Path, copies: Path) -> Trial:
    """Writes the files of one folder to another, from memory."""
    def trial() -> float:
        contents = {copies / file.name: file.read_bytes() for file in source.iterdir()}
        start = time.perf_counter()
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(Path.write_bytes, contents, contents.values()))
        return 1000 * (time.perf_counter() - start)
    return trial


@benchmark("gpu")
def sequence_4k(bench: Bench) -> Iterator[Row]:
    frames, size = 240, "3840x2160"
    work = f"{frames} frames of plasma, {size}, to PNG files"
    job: list[Word] = ["--size", size, "--frames", frames, KERNELS / "waves.cl", "ours/%04d.png"]
    copying = rewriting(bench.folder / "ours", bench.folder / "copies")
    cold, writing = bench.compare(
        sequence(bench, "", bench.timed("runcl", *job), "ours", frames),
        sequence(bench, f"only writing runcl's files, from memory, on {CORES} threads", copying, "copies",
                 frames), runs=3)
    shutil.rmtree(bench.folder / "copies")
    rate = cold.frames_a_second
    yield Row(f"{work}, cold", str(cold), target=target("at least 100 frames/s", rate >= 100))
    is_near = rate >= min(200, 0.8 * writing.frames_a_second)
    yield replace(faster(f"{work}, cold", cold, writing),
                  target=target("200 frames/s, or 0.8x as fast", is_near))

    with bench.warm_worker() as (kept, option):
        warm, = kept.compare(sequence(kept, "", kept.timed("runcl", *option, *job), "ours", frames), runs=3)
    script: list[Word] = [bench.python("cupy", "cv2"), PEERS / "cupy_opencv.py", size]
    bench.run(*script, 1, "cupy.png")  # fills CuPy's cache of kernels
    script += [frames, "cupy/{:04}.png"]
    for state, ours, trial, runs in (("cold", cold, bench.until_written(*script), 3),
                                     ("warm", warm, bench.self_timed(*script, 3), 1)):
        who = f"CuPy and OpenCV, {state}, pinned transfers, `imwrite` on {CORES} threads"
        theirs, = bench.compare(sequence(bench, who, trial, "cupy", frames), runs=runs, warm_up=False)
        bench.require_same_picture(f"ours/{frames - 1:04}.png", f"cupy/{frames - 1:04}.png")
        yield faster(f"{work}, {state}", ours, theirs, 20)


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
