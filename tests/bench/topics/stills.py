"""One picture from a three-argument kernel."""

import itertools
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import PEERS, YARDSTICK, Bench, CommandFailed, Missing, Trial, benchmark
from peers.ffmpeg import ffmpeg_gradient
from table import Row, amount, at_most, faster, verdict, within

GRADIENT = YARDSTICK / "gradient.cl"
YARDSTICK_KERNELS = sorted(YARDSTICK.glob("*.cl"))
SMALL, HD, UHD = "640x480", "1920x1080", "3840x2160"


def still(bench: Bench, kernel: Path, size: str, *options: str) -> Trial:
    return bench.timed("runcl", "--size", size, *options, kernel, "out.png")


@benchmark("cpu")
def still_small(bench: Bench) -> Iterator[Row]:
    ours, plain = bench.race(still(bench, GRADIENT, SMALL), bench.plain(GRADIENT, SMALL), runs=15)
    yield within("gradient, 640x480", ours, "plain", plain, 0.6)


def installed_peers(bench: Bench) -> dict[str, Trial]:
    """Those that draw the 4K gradient here. FFmpeg may have been built without OpenCL."""
    candidates: dict[str, Callable[[], Trial]] = {
        "FFmpeg": lambda: ffmpeg_gradient(bench, UHD, 1, "peer.png"),
        "PyOpenCL": lambda: bench.timed(bench.python("pyopencl", "PIL"), PEERS / "pyopencl_pillow.py",
                                        UHD, GRADIENT, "peer.png"),
    }
    bench.plain(GRADIENT, UHD)()
    peers = {"plain": bench.plain(GRADIENT, UHD)}
    for name, make_trial in candidates.items():
        try:
            trial = make_trial()
            trial()
        except (Missing, CommandFailed):
            continue
        if bench.largest_difference("plain.png", "peer.png") > 1:
            raise CommandFailed(f"{name} draws another picture")
        peers[name] = trial
    return peers


@benchmark("cpu")
def still_large(bench: Bench) -> Iterator[Row]:
    peers = installed_peers(bench)
    ours, *theirs = bench.race(still(bench, GRADIENT, UHD), *peers.values(), runs=5)
    yield faster(f"gradient, {UHD}", ours, "plain", theirs[0], 4)
    best, name = min(zip(theirs, peers))
    yield faster(f"gradient, {UHD}, the fastest of {', '.join(peers)}", ours, name, best, 2.5)


@benchmark("cpu")
def fast_math(bench: Bench) -> Iterator[Row]:
    plasma = YARDSTICK / "plasma.cl"
    ours, plain = bench.race(still(bench, plasma, HD, "--fast-math"), bench.plain(plasma, HD), runs=5)
    yield faster(f"plasma, {HD}, `--fast-math`", ours, "plain", plain, 6)
    yield at_most("its largest error", bench.largest_difference("out.png", "plain.png"), 1, "of 255")


@benchmark("cpu")
def first_run(bench: Bench) -> Iterator[Row]:
    serial = itertools.count(1)
    kernel = bench.folder / "new.cl"

    def on_new_kernel(trial: Trial) -> Trial:
        def edit_and_run() -> float:
            # PoCL's cache sees through a changed comment, but not a changed constant.
            kernel.write_text(GRADIENT.read_text().replace("0.25f", f"0.25{next(serial):03}f"))
            return trial()
        return edit_and_run

    ours, plain = bench.race(on_new_kernel(still(bench, kernel, SMALL)),
                             on_new_kernel(bench.plain(kernel, SMALL)), runs=5)
    yield within("first run of a new kernel, 640x480", ours, "plain", plain, 1.1)


def after_a_pause(trial: Trial) -> Trial:
    """runcl returns while the driver is still taking down its context, which must not slow the next trial."""
    def pause_and_run() -> float:
        time.sleep(0.2)
        return trial()
    return pause_and_run


@benchmark("gpu")
def still_overhead(bench: Bench) -> Iterator[Row]:
    for kernel in YARDSTICK_KERNELS:
        ours, floor = bench.race(after_a_pause(still(bench, kernel, UHD)),
                                 after_a_pause(bench.plain(kernel, "1x1")))
        yield Row(f"{kernel.stem}, {UHD}", amount(ours), f"plain at 1x1: {amount(floor)}",
                  f"{ours - floor:+.0f} ms", "at most +40 ms", verdict(ours - floor <= 40))


@benchmark("cpu")
def png_size(bench: Bench) -> Iterator[Row]:
    for kernel in YARDSTICK_KERNELS:
        bench.plain(kernel, HD)()
        for compression, factor in (("fast", 1.5), ("small", 1.0)):
            still(bench, kernel, HD, "--compression", compression)()
            ours, libpng = ((bench.folder / name).stat().st_size / 1000 for name in ("out.png", "plain.png"))
            yield within(f"`{compression}` PNG, {kernel.stem}, {HD}", ours, "libpng", libpng, factor, "kB")


@benchmark("cpu", "gpu")
def baseline(bench: Bench) -> Iterator[Row]:
    if not bench.baseline:
        raise Missing("--baseline")
    ours, before = bench.race(bench.timed("runcl", GRADIENT, "out.png"),
                              bench.timed(bench.baseline, GRADIENT, "before.png"), runs=15)
    yield within("gradient, 640x480", ours, "baseline", before, 1.05)
