"""Controls do what they show."""

from pathlib import Path

from page import LIVE
from webdriver import END, eventually

KINDS, PANEL = LIVE / "kinds.cl", LIVE / "panel.cl"


def texts(page, selector):
    return page.evaluate("[...document.querySelectorAll(arguments[0])].map(node => node.textContent)",
                         selector)


def row(name):
    return f".parameter:has([id='parameter-{name}'])"


def check_labels_and_lists(page):
    page.serve(KINDS, "--set=glow=4,2,0")
    assert texts(page, "#parameter-mode option") == ["HARD", "SOFT", "GLASS"]
    page.click("#parameter-mode option:last-child")
    page.await_floats((0, 0), "7", "300", "2")
    assert texts(page, row("center") + " .lane") == ["x", "y"]
    assert texts(page, row("steps") + " .reach span") == ["10", "10000"]
    assert page.property(page.field("center y"), "value") == "0.000012345678"
    assert page.evaluate("[...document.querySelectorAll('[type=text]')]"
                         ".every(field => field.scrollWidth <= field.clientWidth)")
    assert [page.property(page.field(f"glow {lane}"), "value") for lane in "rgb"] == ["4", "2", "0"]
    assert page.property("#parameter-glow", "value") == "#ff8000"
    page.look("kinds")


def check_only_whole_valid_entries_apply(page):
    page.serve(KINDS)
    for name, text, problem in (("steps", "20000", "outside 10 to 10000"), ("steps", "20.5", "whole number"),
                                ("gain", "1,5", "not a number"), ("gain", "0x10", "not a number")):
        page.enter(name, text)
        assert problem in page.text(row(name) + " .complaint")
    page.replace_text(page.field("steps"), "45")
    page.settle()
    assert "--set" not in page.text("#command")
    page.enter("gain", "1.5")  # which leaves the other field
    page.await_floats((0, 0), "1", "67.5", "2")


def check_preset_keeps_controls(page):
    Path("preset.json").write_text('{"gain": 0.01, "lamp": {"power": 3, "size": 1}}')
    page.serve(KINDS, "--preset=preset.json")
    page.type("#parameter-gain", END)
    page.await_floats((0, 0), "1", "600", "3")
    page.enter("lamp.power", "5")
    page.await_floats((0, 0), "1", "600", "5")
    page.assert_command_reproduces()


def check_steps(page):
    page.serve(PANEL, "--frame=50")
    page.await_frame(50)
    page.keys("." * 10)
    page.await_frame(60)
    page.click("#step-back")
    page.await_frame(59)
    assert page.property("#scrub", "min") == "0"
    page.keys("," * 60)
    page.await_frame(0)
    page.click("#reset")
    page.await_frame(50)
    page.keys(" ")
    page.await_status("playing")


def overlap(first, second):
    return (first["left"] < second["right"] and second["left"] < first["right"]
            and first["top"] < second["bottom"] and second["top"] < first["bottom"])


def check_narrow_windows(page):
    page.serve(KINDS, "--set=gain=0.123456")
    page.resize(800, 700)
    page.await_floats((3, 3), "1", "37.0368", "2")
    assert not overlap(page.box("#pixel"), page.box("#zoom"))
    page.look("800")
    page.resize(520, 800)
    page.enter("lamp.power", "1")
    assert page.evaluate("document.querySelector('aside').scrollTop") > 0
    picture, field = page.box("#picture"), page.box(page.field("lamp.power"))
    eventually(lambda: 0 <= page.box("#picture")["top"] < page.box("#picture")["bottom"] < field["top"])
    assert picture["height"] > 100 and field["top"] < page.evaluate("innerHeight")
    page.look("narrow")
