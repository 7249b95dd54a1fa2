"""The player in headless Chromium. The page fetches its jobs from a server of ours, with no WebDriver in
between: a browser that hangs in a shader can then simply be killed."""

import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
import time
import urllib.parse
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# What draws for WebGL. SwiftShader comes with Chromium, but its sines and powers have only about 12 bits.
DRIVERS = {"mesa": ["--enable-gpu", "--ignore-gpu-blocklist", "--use-gl=angle", "--use-angle=gl-egl"],
           "swiftshader": ["--disable-gpu", "--enable-unsafe-swiftshader"]}
MESA_WITHOUT_DISPLAY = {"EGL_PLATFORM": "surfaceless", "LIBGL_ALWAYS_SOFTWARE": "1"}
FLAGS = ["--headless", "--disable-gpu-watchdog",
         "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--disable-extensions", "--disable-dev-shm-usage", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
START_SECONDS = 180
# The limit is on processor time, so that a busy machine gives the same verdicts. This many times the limit
# on the clock ends a browser that hangs idle.
WALL_FACTOR = 10


class Server(ThreadingHTTPServer):
    def __init__(self, media: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.media = media
        self.asked = threading.Event()
        self.jobs: queue.Queue[bytes] = queue.Queue()
        self.answers: queue.Queue[tuple[str, bytes]] = queue.Queue()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A killed browser leaves requests unfinished."""


class Handler(BaseHTTPRequestHandler):
    server: Server

    def reply(self, body: bytes, kind: str = "application/octet-stream") -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        if self.path == "/job":
            self.server.asked.set()
            return self.reply(self.server.jobs.get())
        is_media = self.path.startswith("/media/")
        folder = self.server.media if is_media else Path(__file__).parent
        path = folder / Path(urllib.parse.unquote(self.path)).name
        if not path.is_file():
            return self.send_error(404)
        kinds = {".html": "text/html", ".js": "text/javascript"}
        self.reply(path.read_bytes(), kinds.get(path.suffix, "application/octet-stream"))

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.answers.put((self.path.removeprefix("/answer/"), body))
        self.reply(b"")

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Browser:
    def __init__(self, media: Path, driver: str) -> None:
        self.server = Server(media)
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            ["chromium", *FLAGS, *DRIVERS[driver], *(["--no-sandbox"] if os.geteuid() == 0 else []),
             f"--user-data-dir={self.profile.name}",
             f"http://127.0.0.1:{self.server.server_port}/player.html"],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env={**os.environ, **MESA_WITHOUT_DISPLAY, "TMPDIR": self.profile.name}, start_new_session=True)

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.server.jobs.put(b"")  # frees the thread that waits for one
        self.server.shutdown()
        self.server.server_close()
        self.profile.cleanup()

    def processor_seconds(self) -> float:
        ticks = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = path.read_text().rpartition(")")[2].split()
                if int(fields[3]) == self.process.pid:
                    ticks += sum(map(int, fields[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def await_start(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.server.asked.wait(0.2):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit("compat: Chromium did not start the player")

    def play(self, job: Any, limit: float) -> tuple[str, bytes]:
        """A status, with the pixels or a message."""
        self.await_start()
        most, deadline = self.processor_seconds() + limit, time.monotonic() + WALL_FACTOR * limit
        self.server.jobs.put(json.dumps(job).encode())
        while True:
            with suppress(queue.Empty):
                return self.server.answers.get(timeout=0.5)
            if self.process.poll() is not None:
                return "crashed", b"Chromium ended"
            if self.processor_seconds() > most or time.monotonic() > deadline:
                return "timeout", b""
