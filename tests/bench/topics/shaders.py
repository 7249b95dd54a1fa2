"""Public Shadertoy shaders beside OpenGL on the same device, and the time that translating them takes."""

import json
import os
import random
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness import CORES, YARDSTICK, Bench, CommandFailed, Entrant, Missing, Trial, Word, benchmark
from table import Figure, Row, at_most, faster
from topics.baseline import earlier_runcl
from topics.opengl import NO_SUCH_RENDERER

BEST_LIKED = 20
TRANSLATED = 100
GPU_GAIN = 5
CPU_GAIN = 1.25
LEAST_CPU_GAIN = 0.5


def exports() -> list[Path]:
    folder = os.environ.get("SHADERS")
    if not folder:
        raise Missing("SHADERS, a folder of exports")
    return sorted(Path(folder).resolve().glob("*.json"))


def shader_of(export: Path) -> Any:
    return json.loads(export.read_text()).get("Shader")


def best_liked_of_one_pass() -> list[Any]:
    """The peer has neither buffers nor textures."""
    shaders = (shader_of(export) for export in exports())
    plain = [each for each in shaders
             if each and len(each["renderpass"]) == 1 and not each["renderpass"][0]["inputs"]]
    return sorted(plain, key=lambda each: (-each["info"]["likes"], each["info"]["id"]))[:BEST_LIKED]


def frame_time(bench: Bench, size: str, source: Path) -> Trial:
    return lambda: float(bench.report("--bench", "--size", size, source)["bench"][0]["total"]["median_ms"])


def draw_all(bench: Bench, size: str, sources: list[Path]) -> None:
    """Compiling takes longer than all that is timed, so it is done first, on all cores."""
    def draw(source: Path) -> None:
        with bench.running("runcl", "--size", size, source, source.with_suffix(".png")):
            pass
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(draw, sources))


@benchmark("cpu", "gpu")
def shaders_beside_opengl(bench: Bench) -> Iterator[Row]:
    renderer, size = ("NVIDIA", "3840x2160") if bench.device == "gpu" else ("llvmpipe", "640x360")
    sources = [bench.write(f"{shader['info']['id']}.glsl", shader["renderpass"][0]["code"])
               for shader in best_liked_of_one_pass()]
    draw_all(bench, size, sources)
    times: list[list[Figure]] = []
    for source in sources:
        glref: list[Word] = [bench.program("glref"), renderer, *size.split("x"), source, "gl.png", 5]
        try:
            times.append(bench.compare(Entrant("", frame_time(bench, size, source)),
                                       Entrant(f"OpenGL, {renderer}", bench.self_timed(*glref)),
                                       runs=1, warm_up=False))
        except CommandFailed as error:
            raise Missing(renderer) if error.status == NO_SUCH_RENDERER else error
        likeness = bench.psnr(f"{source.stem}.png", "gl.png")
        yield faster(f"{source.stem}, {size}, {likeness:.0f} dB alike", times[-1][0], times[-1][1],
                     None if bench.device == "gpu" else LEAST_CPU_GAIN)

    ours, theirs = (statistics.geometric_mean(pair[side].value for pair in times) for side in (0, 1))
    yield faster(f"the geometric mean of those {len(times)}", Figure(ours),
                 Figure(theirs, who=times[0][1].who), GPU_GAIN if bench.device == "gpu" else CPU_GAIN)


def start_time(bench: Bench, *words: Word) -> float:
    """All of a command that builds nothing: reading, any translation, and printing the code."""
    return bench.run("runcl", "--emit-cl", *words).milliseconds


@benchmark("cpu", "gpu")
def shaders_translation(bench: Bench) -> Iterator[Row]:
    """Each time is a cold command's, less that of the same command for a tiny kernel."""
    everything = exports()
    chosen = random.Random(1).sample(everything, min(TRANSLATED, len(everything)))
    fresh, cached = [], []
    for export in (each for each in chosen if shader_of(each)):
        try:
            first = start_time(bench, export)
        except CommandFailed:
            continue  # some are no valid GLSL
        kernel = start_time(bench, YARDSTICK / "gradient.cl")
        fresh.append(first - kernel)
        cached.append(start_time(bench, export) - kernel)
    yield at_most(f"translating an export, the median of {len(fresh)}", Figure(statistics.median(fresh)), 100)
    yield Row("the same once it is cached", str(Figure(statistics.median(cached))))


@benchmark("cpu", "gpu")
def baseline_start(bench: Bench) -> Iterator[Row]:
    """What carrying the GLSL compiler costs a kernel."""
    earlier = earlier_runcl(bench)
    with bench.warm_worker() as (warm, option):
        words: list[Word] = [*option, "--size", "8x8", YARDSTICK / "gradient.cl", "out.png"]
        ours, theirs = warm.race(warm.timed("runcl", *words), warm.timed(earlier, *words), runs=301)
    work = f"gradient, 8x8, warm, beyond the earlier runcl's {theirs:.2f} ms"
    yield at_most(work, Figure(ours - theirs), 1)
