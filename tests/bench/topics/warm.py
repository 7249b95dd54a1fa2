"""One picture on a warm device. runcl's time is a whole command; a peer's is one turn of a loop."""

from collections.abc import Iterator
from pathlib import Path

from harness import PEERS, YARDSTICK, Bench, Entrant, benchmark
from peers.hosts import still, warm_tuned
from table import Figure, Row, at_most, faster


def warm_figure(bench: Bench, kernel: Path, size: str) -> Figure:
    with bench.warm_worker() as (warm, option):
        return warm.compare(still(warm, kernel, size, *option), runs=31)[0]


def beside(bench: Bench, work: str, ours: Figure, peer: Entrant) -> Row:
    """The peer warms itself up, and takes its own median."""
    theirs, = bench.compare(peer, runs=1, warm_up=False)
    bench.require_same_picture("out.png", peer.files)
    return faster(work, ours, theirs, 1)


@benchmark("gpu")
def warm_gpu(bench: Bench) -> Iterator[Row]:
    plasma = YARDSTICK / "plasma.cl"
    for size, limit in (("640x480", 8), ("3840x2160", 25)):
        work, ours = f"plasma, {size}, warm", warm_figure(bench, plasma, size)
        yield at_most(work, ours, limit)
        yield beside(bench, work, ours, warm_tuned(bench, plasma, size))
    cupy = bench.self_timed(bench.python("cupy", "cv2"), PEERS / "cupy_opencv.py", size, 1, "cupy.png", 5)
    who = "CuPy and OpenCV, warm, in a loop; one picture gets one thread"
    yield beside(bench, work, ours, Entrant(who, cupy, "cupy.png"))


@benchmark("cpu")
def warm_cpu(bench: Bench) -> Iterator[Row]:
    gradient = YARDSTICK / "gradient.cl"
    for size in ("640x480", "3840x2160"):
        ours = warm_figure(bench, gradient, size)
        yield beside(bench, f"gradient, {size}, warm", ours, warm_tuned(bench, gradient, size))
