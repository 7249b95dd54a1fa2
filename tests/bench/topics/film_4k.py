"""Films of a light kernel in 4K, whose pace is set by the way out."""

import os
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from harness import CORES, KERNELS, PEERS, Bench, Entrant, Trial, Word, benchmark
from table import Figure, Row, faster, target, within
from topics.film import sequence

SIZE = "3840x2160"
ALL_CORES = sorted(os.sched_getaffinity(0))


def job(frames: int, output: str) -> list[Word]:
    return ["--size", SIZE, "--frames", frames, KERNELS / "waves.cl", output]


def steady(bench: Bench, cores: list[int], *arguments: Word) -> Trial:
    """The time from the first frame's start to the last file, on these cores."""
    def trial() -> float:
        os.sched_setaffinity(0, cores)
        try:
            times = bench.report(*arguments)["ms"]
        finally:
            os.sched_setaffinity(0, ALL_CORES)
        return float(times["render"] + times["write"])
    return trial


def only_writing(bench: Bench, cores: list[int], frames: int) -> Entrant:
    """Writes runcl's first frame again and again, from memory."""
    first = sorted((bench.folder / "ours").iterdir())[0].read_bytes()

    def write(frame: int) -> None:
        os.sched_setaffinity(0, cores)
        with (bench.folder / "ours" / str(frame)).open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, len(first))
            file.write(first)

    def trial() -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(len(cores)) as pool:
            list(pool.map(write, range(frames)))
        return 1000 * (time.perf_counter() - start)
    return sequence(bench, f"only writing such files, on {len(cores)} threads", trial, "ours", frames)


def beside_writing(bench: Bench, work: str, cores: list[int], frames: int, least: int | None,
                   *arguments: Word) -> Row:
    ours, = bench.compare(sequence(bench, "", steady(bench, cores, *arguments), "ours", frames), runs=3)
    theirs, = bench.compare(only_writing(bench, cores, frames), runs=3, warm_up=False)
    row = faster(f"{frames} frames, {SIZE}, to {work}, {len(cores)} cores, steady rate", ours, theirs)
    goal = target(f"at least {least} frames/s", ours.frames_a_second >= least) if least else ""
    return replace(row, target=goal)


@benchmark("gpu")
def film_png(bench: Bench) -> Iterator[Row]:
    for cores, least in ((ALL_CORES, 1000), (ALL_CORES[:4], 700)):
        yield beside_writing(bench, "PNG files", cores, 1200, least, *job(1200, "ours/%04d.png"))


@benchmark("gpu")
def film_exr(bench: Bench) -> Iterator[Row]:
    yield beside_writing(bench, "EXR files", ALL_CORES, 240, 100, *job(240, "ours/%04d.exr"))
    yield beside_writing(bench, "EXR files of halves", ALL_CORES, 240, None, "--depth", 16,
                         *job(240, "ours/%04d.exr"))


@benchmark("gpu")
def film_beside_cupy(bench: Bench) -> Iterator[Row]:
    frames = 1200
    script: list[Word] = [bench.python("cupy", "cv2"), PEERS / "cupy_opencv.py", SIZE]
    bench.run(*script, 1, "cupy.png")  # fills CuPy's cache of kernels
    render = bench.timed("runcl", *job(frames, "ours/%04d.png"))
    ours, = bench.compare(sequence(bench, "", render, "ours", frames), runs=3)
    who = f"CuPy and OpenCV, cold, pinned transfers, `imwrite` on {CORES} threads"
    cupy = bench.until_written(*script, frames, "cupy/{:04}.png")
    theirs, = bench.compare(sequence(bench, who, cupy, "cupy", frames), runs=1, warm_up=False)
    bench.require_same_picture(f"ours/{frames - 1:04}.png", f"cupy/{frames - 1:04}.png")
    yield faster(f"{frames} frames of plasma, {SIZE}, to PNG files, whole cold command", ours, theirs, 20)


def with_ffmpeg_as(bench: Bench, script: str) -> Bench:
    (bench.folder / "bin").mkdir(exist_ok=True)
    bench.write("bin/ffmpeg", f"#!/bin/sh\n{script}\n").chmod(0o755)
    path = f"{bench.folder}/bin:{os.environ['PATH']}"
    return replace(bench, environment=bench.environment | {"PATH": path})


@benchmark("gpu")
def film_mp4(bench: Bench) -> Iterator[Row]:
    """The peer is runcl's own ffmpeg command, reading the same frames from a file in the system's cache."""
    frames = 240
    ffmpeg = str(shutil.which(bench.program("ffmpeg")))
    with_ffmpeg_as(bench, 'echo "$@" >words; cat >frames.yuv').run("runcl", *job(frames, "ours.mp4"))
    words = (bench.folder / "words").read_text().replace("pipe:0", "frames.yuv").split()
    alone = bench.timed(ffmpeg, *words[:-1], "alone.mp4")
    ours, theirs = bench.compare(Entrant("", bench.timed("runcl", *job(frames, "ours.mp4")), "ours.mp4"),
                                 Entrant("ffmpeg alone, on frames in YUV", alone, "alone.mp4"),
                                 runs=2, warm_up=False)
    yield within(f"{frames} frames of plasma, {SIZE}, to MP4, whole cold command", ours, theirs, 1.15)
    discarding = with_ffmpeg_as(bench, "exec dd of=/dev/null bs=4M status=none")
    rate = steady(discarding, ALL_CORES, *job(frames, "ours.mp4"))()
    yield Row("the same frames, to a program that discards them, steady rate",
              str(Figure(rate, frames=frames)))
