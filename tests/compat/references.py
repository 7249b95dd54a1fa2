"""Renders the references that are still missing."""

import json
import shutil
import time
from contextlib import closing
from dataclasses import asdict

from PIL import Image, ImageOps

from browser import Browser
from work import Outcome, Work

# The browser's memory grows with each program that it has compiled.
SHADERS_A_BROWSER = 100


def render_one(work: Work, browser: Browser, name: str, limit: float) -> Outcome:
    job = {"export": json.loads(work.export(name).read_bytes()), "settings": asdict(work.settings)}
    browser.await_start()
    start = time.monotonic()
    status, body = browser.play(job, limit)
    outcome = Outcome(status, seconds=round(time.monotonic() - start, 2))
    if status == "rendered":
        picture = Image.frombytes("RGBA", tuple(work.settings.size), body)
        ImageOps.flip(picture.convert("RGB")).save(work.webgl.picture(name))
    else:
        outcome.message = body.decode(errors="replace")
    return outcome


def render(work: Work, names: list[str], limit: float, deadline: float) -> None:
    waiting = [name for name in names if not work.webgl.outcome(name)]
    if waiting and not shutil.which("chromium"):
        raise SystemExit("compat: the references need chromium")
    while waiting and time.monotonic() < deadline:
        with closing(Browser(work.folder / "stills", work.driver)) as browser:
            for name in waiting[:SHADERS_A_BROWSER]:
                outcome = render_one(work, browser, name, limit)
                work.webgl.record(name, outcome)
                waiting.remove(name)
                print(f"webgl {name}: {outcome.status}, {outcome.seconds} s; {len(waiting)} left", flush=True)
                if outcome.status not in ("rendered", "refused") or time.monotonic() > deadline:
                    break
