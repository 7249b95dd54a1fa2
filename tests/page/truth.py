"""The page says what is so."""

import re
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

from page import EXAMPLES, LIVE
from webdriver import eventually

TROUBLE = LIVE / "trouble.cl"


def check_endless_kernel(page):
    page.serve(TROUBLE)
    page.await_status("playing")
    page.edit("trouble=0", "trouble=1")
    page.await_text("#waiting", "The kernel has run for", "picture on view is old")
    first = page.text("#waiting")
    eventually(lambda: page.text("#waiting") != first)
    assert re.search(r"run for \d+ s", page.text("#waiting"))
    assert page.text("#status") == "rendering" and page.is_shown("#behind")
    page.look("endless")
    page.edit("trouble=1", "trouble=0")
    page.await_status("playing")
    assert not page.is_shown("#waiting")


def check_suspended_stopped_and_restarted(page):
    page.serve(TROUBLE)
    page.process.send_signal(signal.SIGSTOP)
    page.enter("gain", "0.5")
    page.await_status("silent")
    page.await_text("#error", "fg", "Download preset")
    assert page.evaluate("document.getElementById('parameter-gain').matches(':disabled')")
    assert page.preset() == {"trouble": 0, "gain": 0.5}
    page.process.send_signal(signal.SIGCONT)
    page.await_status("playing")
    page.await_colour((0, 0), [0, 128, 0])

    page.stop()
    page.await_status("disconnected")
    page.await_text("#error", "runcl has ended", "Start it again")
    page.look("ended")
    page.start(TROUBLE, f"--serve={urlsplit(page.url).port}")
    page.await_status("restarted")
    page.await_text("#error", "new address")
    assert page.preset()["gain"] == 0.5 and "fetch" not in page.text("body")


def check_still_rests(page):
    page.serve(EXAMPLES / "mandelbrot.cl", "--size=64x48")
    page.settle()
    assert not page.is_shown("#timeline") and "mouse" not in page.text("#drag")
    requests = "performance.getEntriesByType('resource').length"
    before = page.evaluate(requests)
    time.sleep(1)
    assert page.evaluate(requests) <= before + 2


def check_command_is_never_behind_unmarked(page):
    page.serve(TROUBLE, "--frame=1")
    page.enter("trouble", "1")
    page.click("#copy")
    assert "--set=trouble=1" in page.pasted()
    assert "does not show yet" in page.text("#notice") and page.is_shown("#behind")
    assert page.preset()["trouble"] == 1


def check_faults_are_worded_as_on_the_command_line(page):
    page.serve(TROUBLE, "--set=trouble=2")
    render = subprocess.run(["runcl", "-q", "--set=trouble=2", TROUBLE, "out.png"],
                            capture_output=True, text=True)
    assert "1 pixel with NaN" in render.stderr
    page.await_text("#diagnostics", render.stderr)
    assert render.stderr in Path("errors").read_text()
    page.click("#close-problem")
    moment = page.text("#moment")
    eventually(lambda: page.text("#moment") != moment)
    assert not page.is_shown("#problem")

    page.click("#play")
    page.click("#reset")
    page.enter("trouble", "3")
    page.click("#step-on")
    page.keys("..")
    page.await_status("failed")
    page.await_text("#error", "frame 3: ", "--check")


def check_step_back_shows_progress(page):
    page.serve(LIVE / "slow.cl", "--frame=300")
    page.settle()
    page.enter("work", "20000000")
    page.click("#step-back")
    page.await_text("#waiting", "The simulation has reached frame", "of 299")
    eventually(lambda: 0 < page.property("#progress", "value") < 1)
    page.enter("work", "1")
    page.settle()
    start = time.monotonic()
    page.enter("work", "1000000")
    page.settle()
    waited_seconds = time.monotonic() - start
    page.await_floats((0, 0), "300", "300", "300")
    # The time is that of one frame of the 300.
    assert page.text("#frame-time").endswith("ms")
    assert float(page.text("#frame-time").split()[0]) < 1000 * waited_seconds / 4
