"""Starts headless browsers that reach nothing but this machine."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from webdriver import Browser, HttpLine, MarionetteLine, eventually

CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                  "--disable-background-networking", "--disable-component-update", "--disable-sync",
                  "--disable-dev-shm-usage", "--no-proxy-server",
                  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
FIREFOX_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
                       "network.connectivity-service.enabled": False,
                       "network.captive-portal-service.enabled": False,
                       "browser.download.folderList": 2, "browser.download.alwaysOpenPanel": False}


@contextmanager
def chromium(downloads):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, \
            subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            line = HttpLine(next(match[1] for text in driver.stdout
                                 if (match := re.search(r"successfully on port (\d+)", text))))
            for_root = ["--no-sandbox"] if os.geteuid() == 0 else []
            flags = [*CHROMIUM_FLAGS, f"--user-data-dir={profile}", *for_root]
            options = {"binary": shutil.which("chromium"), "args": flags,
                       "prefs": {"download.default_directory": str(downloads),
                                 "profile.default_content_setting_values.automatic_downloads": 1}}
            wishes = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "WARNING"}}
            line.call("NewSession", {"capabilities": {"alwaysMatch": wishes}})
            try:
                yield Browser(line)
            finally:
                line.call("DeleteSession", {})
        finally:
            driver.terminate()


@contextmanager
def firefox(downloads):
    downloads.mkdir()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        preferences = {**FIREFOX_PREFERENCES, "browser.download.dir": str(downloads)}
        Path(profile, "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                                    for name, value in preferences.items()))
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile]
        with subprocess.Popen(command, env={**os.environ, "HOME": profile}, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            try:
                port = Path(profile, "MarionetteActivePort")
                eventually(lambda: port.exists() and port.read_text().strip().isdigit())
                line = MarionetteLine(int(port.read_text()))
                line.call("NewSession", {})
                yield Browser(line)
            finally:
                process.terminate()
