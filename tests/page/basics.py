"""One sitting with panel.cl, from its first picture to the downloads."""

import shutil
from pathlib import Path

from page import LIVE
from webdriver import END, HOME, RIGHT, eventually

LEFT_HALF, TOP_RIGHT, BOTTOM_RIGHT = (5, 5), (60, 5), (60, 40)


def see_text_stay_text(page):
    page.await_text("#source", "a<b>.cl")
    assert page.text(".parameter small") == "<img src=x> & <b>brightness</b>"
    assert page.text("#size") == "64 × 48"
    assert page.text("#samples") == "1" and page.text("#frame-time").endswith("s")


def use_timeline(page):
    eventually(lambda: page.colour(TOP_RIGHT)[2] > 3)
    page.click("#play")
    page.settle()
    page.click("#reset")
    page.await_colour(TOP_RIGHT, [0, 0, 0])
    page.type("#scrub", RIGHT * 2)
    page.await_colour(TOP_RIGHT, [0, 0, 2])
    eventually(lambda: page.text("#moment").split(), ["frame", "2", "0.07", "s"])


def use_parameters(page):
    page.await_colour(LEFT_HALF, [255, 128, 0])
    page.type("#parameter-gain", HOME)
    page.await_colour(LEFT_HALF, [0, 0, 0])
    page.click("#parameter-invert")
    page.await_colour(LEFT_HALF, [255, 255, 255])
    page.click("#revert")
    page.await_colour(LEFT_HALF, [255, 128, 0])
    eventually(lambda: page.property("#parameter-invert", "checked"), False)
    page.enter("gain", "0.2")
    page.await_colour(LEFT_HALF, [51, 26, 0])
    # The picker's own window is out of WebDriver's reach.
    page.evaluate("Object.assign(arguments[0], {value: '#00ffff'}).dispatchEvent(new Event('input'))",
                  page.find("#parameter-tint"))
    page.await_colour(LEFT_HALF, [0, 51, 51])
    page.type("#parameter-gain", END)
    page.await_colour(LEFT_HALF, [0, 255, 255])


def use_pointer(page):
    page.pointer(page.place_of(7, 9))
    eventually(lambda: page.text("#pixel").split(), ["7,9", "R", "0", "G", "2", "B", "2"])
    page.pointer("Down", page.place_of(20, 30))
    page.await_colour(BOTTOM_RIGHT, [20, 30, 1])
    page.pointer("Up")
    page.await_colour(BOTTOM_RIGHT, [20, 30, 0])
    page.look("panel")
    page.click("#zoom-one")
    page.click("#zoom-in")
    assert (page.property("#picture", "clientWidth"), page.text("#zoom-one")) == (128, "200%")
    page.click("#zoom-fit")
    assert page.property("#picture", "clientWidth") > 400


def break_and_mend_source(page):
    good, bad = "int i = get_global_id(0);", "int i = oops; // <i>here</i>"
    page.edit(good, bad)
    page.await_status("failed")
    assert "a<b>.cl:9:13: error:" in page.text("#diagnostics .error")
    assert "oops; // <i>here</i>" in page.text("#diagnostics")
    assert page.colour(LEFT_HALF) == [0, 255, 255] and page.is_shown("#behind")
    page.look("error")
    page.edit(bad, good)
    page.settle()
    assert not page.is_shown("#problem")


def check_whole_sitting(page):
    page.serve(Path(shutil.copy(LIVE / "panel.cl", "a<b>.cl")))
    see_text_stay_text(page)
    use_timeline(page)
    use_parameters(page)
    use_pointer(page)
    break_and_mend_source(page)
    assert page.assert_command_reproduces() == page.text("#command")
    page.assert_preset_reproduces("--frame=2")
    assert page.evaluate("performance.getEntriesByType('resource')"
                         ".every(entry => entry.name.startsWith(location.href))")
    assert not (complaints := page.complaints()), complaints
