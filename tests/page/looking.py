"""Buffers, exposure, the pin, keyframes and sound."""

from pathlib import Path

from page import LIVE
from PIL import Image
from webdriver import HOME, RIGHT, eventually


def check_buffers(page):
    page.serve(LIVE / "layers.cl", "--frame=2")
    page.enter("gain", "3")
    page.click("#buffer option[value=flow]")
    page.await_text("#size", "4 × 2")
    page.await_floats((2, 1), "0.75", "-3")
    assert page.colour((2, 1)) == [191, 0, 0]
    page.click("#buffer option[value=age]")
    page.await_text("#size", "1 × 1")
    page.await_floats((0, 0), "3")
    page.click("#step-on")
    page.await_floats((0, 0), "4")
    page.click("#buffer option[value='']")
    page.await_colour((7, 5), [191, 191, 191])


def check_tab(page):
    page.serve(LIVE / "toy.glsl", "--frame=1")
    page.pointer(page.place_of(3, 3), "Down", "Up")
    page.settle()
    page.click("#buffer option[value=A]")
    page.await_floats((3, 3), "1", "0", "0", "7")


def check_exposure_and_wipe(page):
    page.serve(LIVE / "layers.cl", "--frame=1", "--exposure=-1")
    page.await_colour((0, 0), [32, 32, 32])
    page.click("#pin")
    page.keys("]" * 4)
    page.await_colour((0, 0), [128, 128, 128])
    page.await_floats((0, 0), "0.25", "0.25", "0.25")
    assert "--exposure=1 " in page.assert_command_reproduces()

    def greys_on_screen():
        page.screenshot("screen.png")
        screen = Image.open("screen.png")
        return [screen.getpixel(tuple(map(round, page.place_of(x, 1))))[0] for x in (1, 3, 6)]

    assert greys_on_screen() == [32, 32, 128]
    page.pointer(page.place_of(3.5, 3), "Down", page.place_of(2, 3), "Up")
    assert greys_on_screen() == [32, 128, 128]
    page.look("wipe")
    page.click("#pin")
    assert greys_on_screen() == [128, 128, 128]


def check_keyframes(page):
    page.serve(LIVE / "kinds.cl", "--fps=10")
    assert not page.is_shown("#timeline")
    page.click("#key-gain")
    page.click("#key-mode")
    eventually(lambda: page.is_shown("#timeline"))
    page.type("#scrub", RIGHT * 20)
    page.await_frame(20)
    page.enter("gain", "3")
    page.click("#parameter-mode option:last-child")
    page.type("#scrub", HOME + RIGHT * 5)
    page.await_floats((0, 0), "1", "450", "2")
    eventually(lambda: page.property(page.field("gain"), "value"), "1.5")
    page.click("#easing option:nth-child(2)")
    page.await_floats((0, 0), "1", "393.75", "2")
    command = page.assert_command_reproduces()
    assert "--key 'gain 0=1 2=3 smooth' --key 'mode 0=1 2=7 step' --frame=5" in command
    assert page.preset()["gain"] == 1.3125
    page.look("keyframes")

    page.click("#marks button:last-child")
    page.await_floats((0, 0), "7", "900", "2")
    eventually(lambda: page.property("#key-gain", "ariaPressed"), "true")
    page.click("#key-gain")
    page.await_floats((0, 0), "7", "300", "2")
    page.click("#revert")
    eventually(lambda: page.is_shown("#timeline"), False)


def check_sound(page):
    page.serve(LIVE / "toy.glsl", "--duration=20", "--fps=10")
    page.click("#sound")
    eventually(lambda: page.property("#audio", "duration"), 20)
    page.click("#play")
    page.settle()
    assert page.property("#audio", "paused")
    page.type("#scrub", HOME + RIGHT * 100)
    page.await_frame(100)
    page.click("#play")
    eventually(lambda: not page.property("#audio", "paused")
               and 10 < page.property("#audio", "currentTime") < 20)
    first = page.property("#audio", "src")
    Path("toy_sound.glsl").write_text(Path("toy_sound.glsl").read_text().replace("441", "882"))
    eventually(lambda: page.property("#audio", "src") != first)
