"""The mouse, drags and keys."""

import math

from page import EXAMPLES, LIVE
from webdriver import DOWN, ENTER, ESCAPE, LEFT, PAGE_UP, RIGHT, SHIFT, eventually

BLACK, WHITE = [0, 0, 0], [255, 255, 255]


def assert_near(found, expected, tolerance):
    assert all(abs(a - b) <= tolerance for a, b in zip(found, expected, strict=True)), (found, expected)


def check_mouse_slides_along_the_edge(page):
    page.serve(LIVE / "panel.cl", "--frame=1")
    right_of_picture = (page.box("#picture")["right"] + 15, page.place_of(0, 20)[1])
    page.pointer(page.place_of(10, 10), "Down", right_of_picture)
    page.await_colour((60, 40), [63, 20, 1])
    page.pointer("Up")


def check_paused_painting(page):
    page.serve(LIVE / "canvas.cl", "--flip", "--frame=1")
    places = [(2, 1), (9, 3), (14, 10), (5, 8)]
    page.pointer(*(step for pixel in places for step in (page.place_of(*pixel), "Down", "Up")))
    page.settle()
    page.enter("ink", "0.2")
    page.pointer(page.place_of(0, 0), "Down", "Up")
    page.await_colour((0, 0), [51, 51, 51])
    assert [page.colour(pixel) for pixel in places] == [WHITE] * 4 and page.colour((2, 10)) == BLACK
    page.settle()


def check_keyboard_stands_in(page):
    page.serve(LIVE / "panel.cl", "--frame=1")
    page.evaluate("document.getElementById('stage').focus()")
    page.keys(RIGHT)
    eventually(lambda: page.text("#pixel") != "")
    x, y = map(int, page.text("#pixel").split()[0].split(","))
    page.keys(RIGHT * 2 + DOWN)
    page.await_text("#pixel", f"{x + 2},{y + 1} ")
    page.keys(ENTER, ["Down"])
    page.keys(LEFT)
    page.await_colour((60, 40), [x + 1, y + 1, 1])
    page.keys(ENTER, ["Up"])
    page.await_colour((60, 40), [x + 1, y + 1, 0])
    left = page.box("#picture")["left"]
    page.chord(SHIFT, RIGHT)
    assert page.box("#picture")["left"] == left - 40


def check_orbit(page):
    page.serve(LIVE / "camera.cl")
    # Half the picture's height is a quarter turn, and the scene follows the hand.
    page.pointer(page.place_of(20, 10), "Down", page.place_of(28, 10), page.place_of(36, 10), "Up")
    page.settle()
    assert_near(page.preset()["eye"], (60, 100, 100), 0.5)
    page.pointer(page.place_of(20, 10), "Down", page.place_of(20, 18), "Up")
    page.evaluate("document.getElementById('stage').focus()")
    page.keys(PAGE_UP)
    page.settle()
    side = 0.9 * 40 * math.sqrt(0.5)
    assert_near(page.preset()["eye"], (100 - side, 100 + side, 100), 0.5)
    assert float(page.property(page.field("eye y"), "value")) == page.preset()["eye"][1]

    page.click("#drag option[value=center]")
    page.pointer(page.place_of(20, 10), "Down", page.place_of(28, 26), "Up")
    page.await_colour((60, 0), [90, 120, 50])


def check_flight_into_the_mandelbrot_set(page):
    page.serve(EXAMPLES / "mandelbrot.cl", "--size=96x64")
    box = page.box("#picture")
    place = [round(way) for way in page.place_of(47, 27)]
    from_middle = (2 * (place[0] - box["x"] - box["width"] / 2) / box["height"],
                   -2 * (place[1] - box["y"] - box["height"] / 2) / box["height"])

    def under_pointer(preset):
        return [center + way / preset["zoom"] for center, way in zip(preset["center"], from_middle)]

    before = page.preset()
    for _ in range(4):
        page.scroll(place, -300)
    eventually(lambda: float(page.property(page.field("zoom"), "value")) > 12)
    page.assert_preset_reproduces("--size=96x64")
    assert_near(under_pointer(page.preset()), under_pointer(before), 1e-3)
    assert page.box("#picture") == box


def check_shadertoy_mouse_and_keyboard(page):
    now, click, counts = (0, 0), (60, 0), (0, 40)
    page.serve(LIVE / "toy.glsl")
    page.pointer(page.place_of(10, 8), "Down", page.place_of(30, 18))
    page.await_colour(now, [30, 30, 1])
    assert page.colour(click) == [10, 40, 0]
    page.pointer("Up", "Down", "Up", "Down", "Up")
    page.keys(RIGHT * 5)
    page.keys(" ", ["Down"])
    page.await_colour(counts, [3, 5, 1])
    assert page.colour(now) == [30, 30, 0] and page.text("#status") == "playing"
    page.keys(ESCAPE)
    page.keys(" ", ["Up"])
    page.await_colour(counts, [3, 5, 0])
    page.keys(" ")
    page.await_status("ready")
