"""Just enough of the W3C WebDriver protocol to use a page in headless Chromium."""

import base64
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--window-size=1200,800",
         "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE_SECONDS = 60


def eventually(read, expected=True):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (found := read()) != expected:
        assert time.monotonic() < deadline, f"found {found!r}, expected {expected!r}"
        time.sleep(0.02)


class Browser:
    def __init__(self, address):
        self.address = address
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        try:
            with self.opener.open(urllib.request.Request(self.address + path, data, method=method)) as answer:
                return json.load(answer)["value"]
        except urllib.error.HTTPError as error:
            raise RuntimeError(f"{path}: {json.load(error)['value']['message']}") from None

    def evaluate(self, expression, *arguments):
        return self.call("/execute/sync", {"script": f"return {expression}", "args": arguments})

    def property(self, selector, name):
        return self.evaluate("document.querySelector(arguments[0])?.[arguments[1]]", selector, name)

    def text(self, selector):
        return self.property(selector, "textContent")

    def find(self, selector):
        return self.call("/element", {"using": "css selector", "value": selector})

    def act_on(self, selector, action, body):
        (element,) = self.find(selector).values()
        self.call(f"/element/{element}/{action}", body)

    def click(self, selector):
        self.act_on(selector, "click", {})

    def type(self, selector, text):
        self.act_on(selector, "value", {"text": text})

    def pointer(self, *steps):
        """Each step is a place (x, y) in the window, "Down" or "Up"."""
        actions = [{"type": f"pointer{step}", "button": 0} if isinstance(step, str)
                   else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1]), "duration": 0}
                   for step in steps]
        self.call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]})

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self.call("/screenshot")))


@contextmanager
def chromium(downloads):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, \
            subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            port = next(match[1] for line in driver.stdout
                        if (match := re.search(r"successfully on port (\d+)", line)))
            browser = Browser(f"http://127.0.0.1:{port}/session")
            flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
            options = {"binary": shutil.which("chromium"), "args": flags,
                       "prefs": {"download.default_directory": str(Path(downloads).resolve()),
                                 "profile.default_content_setting_values.automatic_downloads": 1}}
            wishes = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "WARNING"}}
            browser.address += "/" + browser.call("", {"capabilities": {"alwaysMatch": wishes}})["sessionId"]
            try:
                yield browser
            finally:
                browser.call("", method="DELETE")
        finally:
            driver.terminate()
