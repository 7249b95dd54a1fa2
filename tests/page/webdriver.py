"""Just enough of W3C WebDriver to use a page. Chromium takes it over HTTP, and Firefox as Marionette."""

import base64
import json
import socket
import time
import urllib.error
import urllib.request
from pathlib import Path

PATIENCE_SECONDS = 60
ENTER, SHIFT, CONTROL, ESCAPE = "\ue006", "\ue008", "\ue009", "\ue00c"
PAGE_UP, END, HOME = "\ue00e", "\ue010", "\ue011"
LEFT, RIGHT, DOWN = "\ue012", "\ue014", "\ue015"


def eventually(read, expected=True):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (found := read()) != expected:
        assert time.monotonic() < deadline, f"found {found!r}, expected {expected!r}"
        time.sleep(0.02)


class HttpLine:
    PATHS = {"NewSession": "", "Navigate": "/url", "ExecuteScript": "/execute/sync",
             "FindElement": "/element", "ElementClick": "/element/{id}/click",
             "ElementSendKeys": "/element/{id}/value",
             "PerformActions": "/actions", "SetWindowRect": "/window/rect", "TakeScreenshot": "/screenshot",
             "Log": "/se/log", "DeleteSession": ""}
    METHODS = {"TakeScreenshot": "GET", "DeleteSession": "DELETE"}

    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(self, command, body):
        method = self.METHODS.get(command, "POST")
        data = json.dumps(body).encode() if method == "POST" else None
        request = urllib.request.Request(self.address + self.PATHS[command].format(**body), data,
                                         method=method)
        try:
            with self.opener.open(request) as answer:
                value = json.load(answer)["value"]
        except urllib.error.HTTPError as error:
            raise RuntimeError(f"{command}: {json.load(error)['value']['message']}") from None
        if command == "NewSession":
            self.address += "/" + value["sessionId"]
        return value


class MarionetteLine:
    """Each message is its length, a colon and JSON."""

    def __init__(self, port):
        self.stream = socket.create_connection(("127.0.0.1", port)).makefile("rwb")
        self.receive()

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has gone"
            length += byte
        return json.loads(self.stream.read(int(length)))

    def call(self, command, body):
        message = json.dumps([0, 0, command if ":" in command else f"WebDriver:{command}", body]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result.get("value") if result else None


class Browser:
    def __init__(self, line):
        self.call = line.call
        self.keeps_log = isinstance(line, HttpLine)

    def open(self, url):
        self.call("Navigate", {"url": url})

    def resize(self, width, height):
        self.call("SetWindowRect", {"width": width, "height": height})
        eventually(lambda: self.evaluate("innerWidth"), width)

    def evaluate(self, expression, *arguments):
        return self.call("ExecuteScript", {"script": f"return {expression}", "args": arguments})

    def property(self, selector, name):
        return self.evaluate("document.querySelector(arguments[0])?.[arguments[1]]", selector, name)

    def text(self, selector):
        return self.property(selector, "textContent")

    def box(self, selector):
        return self.evaluate("document.querySelector(arguments[0]).getBoundingClientRect().toJSON()",
                             selector)

    def is_shown(self, selector):
        return self.evaluate("document.querySelector(arguments[0]).checkVisibility()", selector)

    def find(self, selector):
        return self.call("FindElement", {"using": "css selector", "value": selector})

    def act_on(self, selector, command, **body):
        is_disabled = "document.querySelector(arguments[0])?.matches(':disabled')"
        eventually(lambda: self.evaluate(is_disabled, selector), False)
        (element,) = self.find(selector).values()
        self.call(command, {"id": element, **body})

    def click(self, selector):
        self.act_on(selector, "ElementClick")

    def type(self, selector, text):
        self.act_on(selector, "ElementSendKeys", text=text)

    def perform(self, kind, actions):
        self.call("PerformActions", {"actions": [{"type": kind, "id": kind, "actions": actions}]})

    def pointer(self, *steps):
        """Each step is a place (x, y) in the window, "Down" or "Up"."""
        self.perform("pointer", [{"type": f"pointer{step}", "button": 0} if isinstance(step, str)
                                 else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1]),
                                       "duration": 0}
                                 for step in steps])

    def scroll(self, place, pixels):
        self.perform("wheel", [{"type": "scroll", "x": round(place[0]), "y": round(place[1]), "deltaX": 0,
                                "deltaY": pixels}])

    def keys(self, keys, ways=("Down", "Up")):
        """For whatever has the focus."""
        self.perform("key", [{"type": f"key{way}", "value": key} for key in keys for way in ways])

    def chord(self, modifier, key):
        self.keys(modifier, ["Down"])
        self.keys(key)
        self.keys(modifier, ["Up"])

    def replace_text(self, selector, text):
        self.click(selector)
        self.chord(CONTROL, "a")
        self.keys(text)

    def complaints(self):
        entries = self.call("Log", {"type": "browser"}) if self.keeps_log else []
        return [entry for entry in entries if "willReadFrequently" not in entry["message"]]

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("TakeScreenshot", {"full": False})))
