"""One picture from a three-argument kernel, cold: each side starts a process and the driver."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from harness import PEERS, YARDSTICK, Bench, CommandFailed, Entrant, Missing, benchmark
from peers.ffmpeg import ffmpeg_gradient
from peers.hosts import plain, still, tuned
from table import Figure, Row, at_most, beyond, faster, within

GRADIENT, PLASMA = YARDSTICK / "gradient.cl", YARDSTICK / "plasma.cl"
YARDSTICK_KERNELS = [YARDSTICK / f"{name}.cl" for name in ("gradient", "march", "plasma", "trace")]
SMALL, HD, UHD = "640x480", "1920x1080", "3840x2160"


@benchmark("cpu")
def still_small(bench: Bench) -> Iterator[Row]:
    ours, usual, quick = bench.compare(still(bench, GRADIENT, SMALL), plain(bench, GRADIENT, SMALL),
                                       tuned(bench, GRADIENT, SMALL), runs=15)
    yield within(f"gradient, {SMALL}, cold", ours, usual, 0.6)
    yield faster(f"gradient, {SMALL}, cold", ours, quick)


def ffmpeg(bench: Bench) -> Entrant:
    return Entrant("FFmpeg, cold, level 1; one picture gets one thread",
                   ffmpeg_gradient(bench, UHD, 1, "ffmpeg.png"), "ffmpeg.png")


def pyopencl(bench: Bench) -> Entrant:
    trial = bench.until_written(bench.python("pyopencl", "PIL"), PEERS / "pyopencl_pillow.py", UHD, GRADIENT,
                                1, "pillow.png")
    return Entrant("PyOpenCL and Pillow, cold, level 1; one picture gets one thread", trial, "pillow.png")


@benchmark("cpu")
def still_large(bench: Bench) -> Iterator[Row]:
    work = f"gradient, {UHD}, cold"
    peers = [plain(bench, GRADIENT, UHD), tuned(bench, GRADIENT, UHD)]
    for make_peer in (ffmpeg, pyopencl):
        try:
            peer = make_peer(bench)
            peer.trial()
            peers.append(peer)
        except (Missing, CommandFailed) as error:  # FFmpeg may have been built without OpenCL
            yield Row(work, peer=f"skipped {make_peer.__name__}: {error!r}")
    ours, usual, *others = bench.compare(still(bench, GRADIENT, UHD), *peers, runs=5)
    for peer in peers:
        bench.require_same_picture("out.png", peer.files)
    yield faster(work, ours, usual, 4)
    for theirs in others:
        yield faster(work, ours, theirs, 2.5)


@benchmark("cpu")
def fast_math(bench: Bench) -> Iterator[Row]:
    work, option = f"plasma, {HD}, cold, `--fast-math`", "-cl-fast-relaxed-math"
    relaxed = replace(bench, environment=bench.environment | {"CLFLAGS": option})
    peers = [host(relaxed, PLASMA, HD) for host in (plain, tuned)]
    ours, usual, quick = bench.compare(still(bench, PLASMA, HD, "--fast-math"),
                                       *(replace(peer, who=f"{peer.who}, `{option}`") for peer in peers),
                                       runs=5)
    yield faster(work, ours, usual, 6)
    yield faster(work, ours, quick)
    plain(bench, PLASMA, HD).trial()
    error = Figure(bench.largest_difference("out.png", "plain.png"), "of 255")
    yield at_most(f"{work}: largest error", error, 1)


@benchmark("cpu")
def first_run(bench: Bench) -> Iterator[Row]:
    serial = itertools.count(1)
    kernel = bench.folder / "new.cl"

    def edit() -> None:
        # PoCL's cache sees through a changed comment, but not a changed constant.
        kernel.write_text(GRADIENT.read_text().replace("0.25f", f"0.25{next(serial):03}f"))

    ours, usual = bench.compare(still(bench, kernel, SMALL).after(edit),
                                plain(bench, kernel, SMALL).after(edit), runs=5)
    yield within(f"gradient, {SMALL}, cold, never compiled before", ours, usual, 1.1)


@benchmark("gpu")
def still_overhead(bench: Bench) -> Iterator[Row]:
    """A single pixel shows what the driver alone costs. Its teardown counts on both sides or on none."""
    floor_name = "plain.c, cold, only 1x1 pixel"
    for kernel in YARDSTICK_KERNELS:
        single_pixel = Entrant(floor_name, plain(bench, kernel, "1x1").trial)
        ours, floor, quick = bench.compare(still(bench, kernel, UHD), single_pixel, tuned(bench, kernel, UHD),
                                           runs=5)
        work = f"{kernel.stem}, {UHD}, cold, until the file is written"
        yield beyond(work, ours, floor, 40)
        yield faster(work, ours, quick)
    ours, floor = bench.compare(
        Entrant("", bench.until_gone("runcl", "--size", UHD, PLASMA, "out.png"), "out.png"),
        Entrant(floor_name, bench.until_gone("plain", 1, 1, PLASMA, "plain.png")), runs=5)
    work = f"plasma, {UHD}, cold, with the driver's teardown, for which runcl does not wait"
    yield beyond(work, ours, floor)


@benchmark("cpu")
def png_size(bench: Bench) -> Iterator[Row]:
    for kernel in YARDSTICK_KERNELS:
        plain(bench, kernel, HD).trial()
        libpng = Figure(bench.file_bytes("plain.png") / 1000, "kB", "libpng's defaults")
        for compression, factor in (("fast", 1.5), ("small", 1.0)):
            still(bench, kernel, HD, "--compression", compression).trial()
            ours = Figure(bench.file_bytes("out.png") / 1000, "kB")
            yield within(f"size of a `{compression}` PNG, {kernel.stem}, {HD}", ours, libpng, factor)
