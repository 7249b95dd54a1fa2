"""A browser with the page of a runcl that it starts and ends."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

from PIL import Image
from webdriver import CONTROL, ENTER, eventually

LIVE = Path(__file__).resolve().parent.parent / "live"
EXAMPLES = LIVE.parent.parent / "examples"


def pixels(path):
    return Image.open(path).convert("RGB").tobytes()


class Page:
    def __init__(self, browser, downloads):
        self.browser, self.downloads, self.process = browser, downloads, None

    def __getattr__(self, name):
        return getattr(self.browser, name)

    def __enter__(self):
        self.resize(1200, 800)
        self.complaints()
        return self

    def __exit__(self, kind, *_):
        if kind:
            self.look("failure")
        self.open("about:blank")
        self.stop()

    def start(self, source, *words):
        """Serves a copy of the source and its tabs, and returns the address."""
        self.stop()
        self.source = Path(source.name)
        for file in source.parent.glob(f"{source.stem}*"):
            if not Path(file.name).exists():
                shutil.copy(file, file.name)
        with open("errors", "w") as errors:
            self.process = subprocess.Popen(["runcl", "--serve", *words, self.source], stdout=subprocess.PIPE,
                                            stderr=errors, text=True)
        self.url = self.process.stdout.readline().strip()
        return self.url

    def serve(self, source, *words):
        self.open("about:blank")
        self.open(self.start(source, *words))
        eventually(lambda: self.is_shown("#picture"))

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.send_signal(signal.SIGCONT)
            self.process.communicate()
            assert self.process.returncode == 128 + signal.SIGTERM, Path("errors").read_text()
        self.process = None

    def edit(self, old, new):
        assert old in self.source.read_text()
        self.source.write_text(self.source.read_text().replace(old, new))

    def await_text(self, selector, *parts):
        eventually(lambda: all(part in self.text(selector) for part in parts) or self.text(selector))

    def await_status(self, status):
        eventually(lambda: self.text("#status"), status)

    def settle(self):
        eventually(lambda: (self.text("#status"), self.property("#behind", "hidden")), ("ready", True))

    def await_frame(self, frame):
        eventually(lambda: self.text("#moment").split()[:2], ["frame", str(frame)])

    def colour(self, pixel, canvas="picture"):
        return self.evaluate("[...document.getElementById(arguments[2]).getContext('2d')"
                             ".getImageData(arguments[0], arguments[1], 1, 1).data].slice(0, 3)",
                             *pixel, canvas)

    def await_colour(self, pixel, expected):
        eventually(lambda: self.colour(pixel), expected)

    def place_of(self, x, y):
        """Of a pixel's centre, in the window."""
        box = self.box("#picture")
        scale = box["width"] / self.property("#picture", "width")
        return box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale

    def await_floats(self, pixel, *words):
        x, y = self.place_of(*pixel)
        self.pointer((x + 1, y), (x, y))  # Firefox ignores a move to where WebDriver last was
        eventually(lambda: self.text("#pixel").split()[2::2], list(words))

    def field(self, name):
        return f"[type=text][aria-label='{name}']"

    def enter(self, name, text):
        self.replace_text(self.field(name), text + ENTER)

    def download(self, kind):
        for old in self.downloads.glob("*"):
            old.unlink()
        self.click(f"#download-{kind}")
        pattern = "*.png" if kind == "png" else "*.json"
        eventually(lambda: any(path.stat().st_size for path in self.downloads.glob(pattern))
                   and not any(self.downloads.glob("*.part")))
        return Path(shutil.copy(next(self.downloads.glob(pattern)), "downloaded" + pattern[1:]))

    def preset(self):
        return json.loads(self.download("preset").read_text())

    def pasted(self):
        """What Copy command has just put on the clipboard."""
        eventually(lambda: self.text("#copy"), "Copied")
        self.evaluate("document.querySelector('header').append(document.createElement('textarea'))")
        self.click("textarea")
        self.chord(CONTROL, "v")
        eventually(lambda: self.property("textarea", "value") != "")
        command = self.property("textarea", "value")
        self.evaluate("document.querySelector('textarea').remove()")
        return command

    def assert_command_reproduces(self):
        self.settle()
        self.click("#copy")
        command = self.pasted()
        subprocess.run(command, shell=True, check=True)
        assert pixels(self.download("png")) == pixels(f"{self.source.stem}-live.png"), command
        return command

    def assert_preset_reproduces(self, *words):
        self.settle()
        subprocess.run(["runcl", "--preset", self.download("preset"), *words, self.source, "preset.png"],
                       check=True)
        assert pixels(self.download("png")) == pixels("preset.png")

    def look(self, name):
        if "SCREENSHOTS" in os.environ:
            self.screenshot(Path(os.environ["SCREENSHOTS"], f"{name}.png"))
