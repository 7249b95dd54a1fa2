"""usage: page.py URL SOURCE PID. Uses the page of a runcl that serves a copy of panel.cl, then ends it.

Leaves downloads/ and command.sh for serve.bats to check, and screenshots in $SCREENSHOTS if that is set.
"""

import os
import signal
import sys
from pathlib import Path

from webdriver import chromium, eventually

HOME, END, RIGHT, SELECT_ALL = "\ue011", "\ue010", "\ue014", "\ue009a\ue000"
LEFT_HALF, TOP_RIGHT, BOTTOM_RIGHT = (5, 5), (60, 5), (60, 40)


def colour(browser, pixel):
    return browser.evaluate("[...picture.getContext('2d').getImageData(...arguments, 1, 1).data].slice(0, 3)",
                            *pixel)


def await_colour(browser, pixel, expected):
    eventually(lambda: colour(browser, pixel), expected)


def place_of(browser, x, y):
    box = browser.evaluate("picture.getBoundingClientRect().toJSON()")
    return box["x"] + (x + 0.5) * box["width"] / 64, box["y"] + (y + 0.5) * box["height"] / 48


def look(browser, name):
    if "SCREENSHOTS" in os.environ:
        browser.screenshot(Path(os.environ["SCREENSHOTS"], f"{name}.png"))


def check_text_stays_text(browser, source):
    eventually(lambda: browser.text("#source"), source.name)
    assert browser.text(".parameter small") == "<img src=x> & <b>brightness</b>"
    assert browser.text("#size") == "64 × 48"
    assert browser.text("#samples") == "1" and browser.text("#frame-time").endswith("s")


def check_timeline(browser):
    eventually(lambda: colour(browser, TOP_RIGHT)[2] > 3)
    browser.click("#play")
    eventually(lambda: browser.text("#status"), "ready")
    browser.click("#reset")
    await_colour(browser, TOP_RIGHT, [0, 0, 0])
    browser.type("#scrub", RIGHT * 2)
    await_colour(browser, TOP_RIGHT, [0, 0, 2])
    eventually(lambda: browser.text("#moment").split(), ["frame", "2", "0.07", "s"])


def check_parameters(browser):
    await_colour(browser, LEFT_HALF, [255, 128, 0])
    browser.type("#parameter-gain", HOME)
    await_colour(browser, LEFT_HALF, [0, 0, 0])
    browser.click("#parameter-invert")
    await_colour(browser, LEFT_HALF, [255, 255, 255])
    browser.click("#revert")
    await_colour(browser, LEFT_HALF, [255, 128, 0])
    eventually(lambda: browser.property("#parameter-invert", "checked"), False)
    browser.type("#parameter-gain + input", SELECT_ALL + "0.2")
    await_colour(browser, LEFT_HALF, [51, 26, 0])
    # The picker's own window is out of WebDriver's reach.
    browser.evaluate("Object.assign(arguments[0], {value: '#00ffff'}).dispatchEvent(new Event('input'))",
                     browser.find("#parameter-tint"))
    await_colour(browser, LEFT_HALF, [0, 51, 51])
    browser.type("#parameter-gain", END)
    await_colour(browser, LEFT_HALF, [0, 255, 255])


def check_pointer(browser):
    browser.pointer(place_of(browser, 7, 9))
    eventually(lambda: browser.text("#pixel").split(), ["7,9", "R", "0", "G", "2", "B", "2"])
    browser.pointer("Down", place_of(browser, 20, 30))
    await_colour(browser, BOTTOM_RIGHT, [20, 30, 1])
    browser.pointer("Up")
    await_colour(browser, BOTTOM_RIGHT, [20, 30, 0])
    look(browser, "panel")
    browser.click("#zoom-one")
    browser.click("#zoom-in")
    assert (browser.property("#picture", "clientWidth"), browser.text("#zoom-one")) == (128, "200%")
    browser.click("#zoom-fit")
    assert browser.property("#picture", "clientWidth") > 400


def check_build_error(browser, source):
    good = source.read_text()
    source.write_text(good.replace("int i = get_global_id(0);", "int i = oops; // <i>here</i>"))
    eventually(lambda: browser.text("#status"), "failed")
    assert f"{source.name}:9:13: error:" in browser.text("#diagnostics .error")
    assert "oops; // <i>here</i>" in browser.text("#diagnostics")
    assert colour(browser, LEFT_HALF) == [0, 255, 255]
    look(browser, "error")
    source.write_text(good)
    eventually(lambda: browser.text("#status"), "ready")
    assert browser.property("#problem", "hidden")


def check_sharing(browser):
    for button, pattern in (("#download-png", "*.png"), ("#download-preset", "*.json")):
        browser.click(button)
        eventually(lambda: any(path.stat().st_size for path in Path("downloads").glob(pattern)))
    browser.call("/permissions", {"descriptor": {"name": "clipboard-read"}, "state": "granted"})
    browser.click("#copy")
    eventually(lambda: browser.evaluate("navigator.clipboard.readText()"), browser.text("#command"))
    Path("command.sh").write_text(browser.text("#command"))


def main(url, source, pid):
    with chromium("downloads") as browser:
        browser.call("/url", {"url": url})
        check_text_stays_text(browser, Path(source))
        check_timeline(browser)
        check_parameters(browser)
        check_pointer(browser)
        check_build_error(browser, Path(source))
        check_sharing(browser)
        assert browser.evaluate("performance.getEntriesByType('resource')"
                                ".every(entry => entry.name.startsWith(location.href))")
        complaints = [entry for entry in browser.call("/se/log", {"type": "browser"})
                      if "willReadFrequently" not in entry["message"]]
        assert not complaints, complaints
        os.kill(int(pid), signal.SIGTERM)
        eventually(lambda: browser.text("#status"), "disconnected")


main(*sys.argv[1:])
