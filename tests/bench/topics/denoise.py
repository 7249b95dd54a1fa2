"""What --denoise gains, beside Open Image Denoise, and what it costs."""

import os
from collections.abc import Iterator
from ctypes.util import find_library
from pathlib import Path

from harness import EXAMPLES, HERE, PEERS, Bench, Missing, Word, benchmark
from table import Figure, Row, at_most, target, times

# Each with whether it has guides.
SCENES: dict[str, tuple[list[Word], bool]] = {
    "room": ([EXAMPLES / "scene.cl"], True),
    "knot": ([EXAMPLES / "scene.cl", "-s", f"mesh={EXAMPLES}/data/knot.obj"], True),
    "box": ([EXAMPLES / "pathtracer.cl"], False),
    "mesh": ([EXAMPLES / "mesh.cl"], False)}


def converged(bench: Bench, name: str, scene: list[Word]) -> Path:
    """Only a GPU is quick enough. It leaves them for a CPU in the folder CONVERGED, if that is set."""
    path = Path(os.environ.get("CONVERGED", bench.folder)).resolve() / f"{name}.npy"
    if bench.device == "gpu":
        bench.run("runcl", *scene, "--denoise=no", "--seed", 1, "--samples", 8192, path)
    if not path.exists():
        raise Missing("CONVERGED, a folder in which a GPU has run this benchmark")
    return path


@benchmark("cpu", "gpu")
def denoise_error(bench: Bench) -> Iterator[Row]:
    script: list[Word] = [bench.python("numpy"), PEERS / "denoising.py"]
    oidn = os.environ.get("OIDN") or find_library("OpenImageDenoise")
    for name, (scene, has_guides) in SCENES.items():
        truth = converged(bench, name, scene)
        guides = ["albedo.npy", "normal.npy"] if has_guides else []
        saves = [word for file in guides for word in ("--save", f"{file[:-4]}={file} mean")]
        bench.run("runcl", *scene, "--samples", 16, "--denoise=no", *saves, "raw.npy")
        bench.run("runcl", *scene, "--samples", 16, "--denoise", "ours.npy")
        if oidn:
            bench.run(*script, "oidn", oidn, "raw.npy", "oidn.npy", *guides)
        raw, ours, *theirs = (float(bench.run(*script, "error", f"{each}.npy", truth).stdout)
                              for each in ["raw", "ours"] + ["oidn"] * bool(oidn))
        yield Row(f"{name}, 16 samples: how much the squared error shrinks", times(raw / ours),
                  f"Open Image Denoise: {times(raw / theirs[0])}" if theirs else "",
                  target=target("at least 10x", raw >= 10 * ours) if name != "mesh" else "")


@benchmark("gpu")
def denoise_time(bench: Bench) -> Iterator[Row]:
    """What it adds to each frame of a film. It works as hard without noise, which keeps files small."""
    frames = 300
    film: list[Word] = [HERE.parent / "kernels/scenes/noisy.cl", "--size", "1920x1080", "--frames", frames,
                        "--samples", 2, "-s", "grain=0", "%d.png"]

    def milliseconds(*options: Word) -> float:
        times_taken = bench.report(*film, *options)["ms"]
        return float(times_taken["render"] + times_taken["write"]) / frames
    denoised, plain = bench.race(lambda: milliseconds("--denoise"), milliseconds, runs=3)
    yield Row("a frame to a PNG, 1920x1080, with --denoise", str(Figure(denoised)),
              str(Figure(plain, who="without")))
    yield at_most("what --denoise adds", Figure(denoised - plain), 5)
