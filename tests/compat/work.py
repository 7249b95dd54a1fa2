"""The work folder. It holds all that a later stage needs and no absolute path, so it can travel.

    sample.json              the ids in their order, and the settings
    exports/ID.json
    media/                   the files that the exports name
    stills/                  the same, with a picture under each video's name
    webgl-DRIVER/ID.{outcome,png}, the references
    runcl-DEVICE/ID.{outcome,png,log}, and beside them results.json, report.txt and sheets/
"""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any


@dataclass
class Settings:
    size: list[int]
    time: float
    fps: float
    frame: int


@dataclass
class Outcome:
    status: str  # rendered, refused, timeout, crashed, or broken for a fault of the player
    message: str = ""
    seconds: float = 0
    build: str = ""


def write_json(path: Path, value: Any) -> None:
    """Whole or not at all, since a run may be ended at any moment and resumed."""
    partial = path.with_suffix(".part")
    partial.write_text(json.dumps(value, indent=1) + "\n")
    partial.replace(path)


class Renders:
    """One renderer's pictures and outcomes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(exist_ok=True)

    def picture(self, name: str) -> Path:
        return self.folder / f"{name}.png"

    def outcome(self, name: str) -> Outcome | None:
        path = self.folder / f"{name}.outcome"
        return Outcome(**json.loads(path.read_text())) if path.exists() else None

    def forget(self, name: str) -> None:
        for suffix in "outcome", "png":
            (self.folder / f"{name}.{suffix}").unlink(missing_ok=True)

    def record(self, name: str, outcome: Outcome) -> None:
        write_json(self.folder / f"{name}.outcome", asdict(outcome))


class Work:
    def __init__(self, folder: Path, driver: str = "mesa") -> None:
        self.folder, self.driver = folder, driver
        if not (folder / "sample.json").exists():
            raise SystemExit(f"compat: {folder} holds no sample; name a folder of exports with SHADERS=DIR")
        sample = json.loads((folder / "sample.json").read_text())
        self.names: list[str] = sample["ids"]
        self.settings = Settings(**sample["settings"])
        self.webgl = Renders(folder / f"webgl-{driver}")
        others = (path for path in sorted(folder.glob("webgl-*")) if path != self.webgl.folder)
        self.other_webgl = next(map(Renders, others), None)

    def export(self, name: str) -> Path:
        return self.folder / "exports" / f"{name}.json"

    def runcl(self, device: str | None) -> Renders:
        return Renders(self.folder / ("runcl-" + re.sub(r"\W", "_", device or "default")))
