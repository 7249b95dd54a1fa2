"""How many frames reach the page's client and the window, and how soon a drag does."""

import itertools
import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from harness import COMMAND_LIMIT_SECONDS, Bench, CommandFailed, benchmark
from table import Figure, Row, at_least, at_most
from topics.live import Page, serving
from virtual_display import VirtualDisplay, virtual_display

# The corner that is drawn last changes with each frame and with each move.
SHADER = """#pragma runcl param center=0,0 pan=zoom
#pragma runcl param zoom=1
uniform vec2 center;
uniform float zoom;
void mainImage(out vec4 colour, vec2 place) {
    vec2 p = center + (2. * place - iResolution.xy) / iResolution.y / zoom;
    float wave = sin(5. * p.x + iTime) + sin(7. * length(p) - iTime);
    colour = vec4(.5 + .5 * cos(wave + p.y + vec3(0, 2, 4)), 1);
    if (place.x > iResolution.x - 8. && place.y < 8.)
        colour.rgb = vec3(iFrame % 256, mod(round(center.x * iResolution.y / 2.), 256.), 200) / 255.;
}
"""
SIZE, CORNER, MIDDLE = "1920x1080", (1917, 1077), (960, 540)
PLAYING, PAUSED = ["--fps", "1000"], ["--frame", "1"]
FRAMES, FRAMES_A_SECOND, DRAG_MS = 60, 60, 20
# A mouse reports about this often.
BETWEEN_MOVES_SECONDS = 0.008


def frames_to_page(page: Page) -> float:
    page.picture(lambda picture: True)
    start = time.perf_counter()
    for _ in range(FRAMES):
        known = page.serial
        page.picture(lambda picture: picture["serial"] != known)
    return 1000 * (time.perf_counter() - start)


def drag_on_page(page: Page) -> float:
    """Milliseconds beyond the kernel."""
    time.sleep(BETWEEN_MOVES_SECONDS)
    known = page.serial
    start = time.perf_counter()
    page.ask("order", json.dumps({"steer": {"name": "center", "moved": [0.001, 0]}}))
    picture = page.picture(lambda picture: picture["serial"] != known)
    return float(1000 * (time.perf_counter() - start) - picture["ms"])


def await_change(display: VirtualDisplay, before: bytes) -> bytes:
    deadline = time.perf_counter() + COMMAND_LIMIT_SECONDS
    while (now := display.pixel(*CORNER)) == before or now[0] != 200:
        if time.perf_counter() > deadline:
            raise CommandFailed("the window's picture stays the same")
        time.sleep(0.0002)
    return now


@contextmanager
def window(bench: Bench, words: list[str]) -> Iterator[VirtualDisplay]:
    with virtual_display(bench, SIZE) as display:
        # Xvfb has no GPU, so SDL's own renderer is its quickest.
        environment = {**bench.environment, "DISPLAY": display.name, "SDL_VIDEODRIVER": "x11",
                       "SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        with subprocess.Popen(["runcl", "--window", "--size", SIZE, *words, "light.glsl"], cwd=bench.folder,
                              env=environment, stderr=subprocess.DEVNULL) as process:
            try:
                await_change(display, b"")
                yield display
            finally:
                process.terminate()


def frames_to_window(display: VirtualDisplay) -> float:
    corner = await_change(display, display.pixel(*CORNER))
    start = time.perf_counter()
    for _ in range(FRAMES):
        corner = await_change(display, corner)
    return 1000 * (time.perf_counter() - start)


def drag_in_window(display: VirtualDisplay, moves: Iterator[int]) -> float:
    time.sleep(BETWEEN_MOVES_SECONDS)
    before = display.pixel(*CORNER)
    start = time.perf_counter()
    display.point_at(MIDDLE[0] + 2 * next(moves), MIDDLE[1])
    await_change(display, before)
    return 1000 * (time.perf_counter() - start)


@benchmark("gpu")
def live_motion_on_page(bench: Bench) -> Iterator[Row]:
    bench.write("light.glsl", SHADER)
    with serving(bench, SIZE, source="light.glsl", words=PLAYING) as page:
        (playing,) = bench.race(lambda: frames_to_page(page))
    yield at_least(f"a light shader to the page's client, {SIZE}", Figure(playing, frames=FRAMES),
                   FRAMES_A_SECOND)
    with serving(bench, SIZE, source="light.glsl", words=PAUSED) as page:
        page.picture(lambda picture: True)
        (dragging,) = bench.race(lambda: drag_on_page(page), runs=51)
    yield at_most(f"from a drag to the page's picture, {SIZE}, beyond the kernel", Figure(dragging), DRAG_MS)


@benchmark("gpu")
def live_motion_in_window(bench: Bench) -> Iterator[Row]:
    bench.write("light.glsl", SHADER)
    with window(bench, PLAYING) as display:
        (playing,) = bench.race(lambda: frames_to_window(display))
    yield at_least(f"a light shader to the window's pixels, {SIZE}", Figure(playing, frames=FRAMES),
                   FRAMES_A_SECOND)
    with window(bench, PAUSED) as display:
        display.point_at(*MIDDLE)
        display.press_button()
        moves = itertools.count(1)
        (dragging,) = bench.race(lambda: drag_in_window(display, moves), runs=51)
    yield at_most(f"from a drag to the window's pixels, {SIZE}, with the kernel", Figure(dragging), DRAG_MS)
