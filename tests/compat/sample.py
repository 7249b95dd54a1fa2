"""Draws a seeded sample of a folder of exports into a work folder."""

import hashlib
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import exports
import media
from work import Settings, Work, write_json


def draw(shaders: Path, count: int | None, seed: int, taken: set[str]) -> dict[str, exports.Export]:
    # Ordered by a hash, a sample is the same under any Python, and its start is a fair sample too.
    paths = sorted(shaders.glob("*.json"), key=lambda p: hashlib.sha256(f"{seed} {p.stem}".encode()).digest())
    chosen: dict[str, exports.Export] = {}
    for path in paths:
        if len(chosen) == count:
            break
        if path.stem not in taken and (export := exports.read(path)):
            chosen[path.stem] = export
    return chosen


def prepare(folder: Path, shaders: Path, count: int | None, seed: int, apart_from: Path | None,
            settings: Settings, given_media: Path | None) -> None:
    chosen = draw(shaders, count, seed, set(Work(apart_from).names if apart_from else []))
    if not chosen:
        raise SystemExit(f"compat: no exports in {shaders}")
    sample = {"seed": seed, "settings": asdict(settings), "given_media": bool(given_media), "ids": [*chosen]}
    record = folder / "sample.json"
    if record.exists():
        if json.loads(record.read_text()) != sample:
            raise SystemExit(f"compat: {folder} holds another sample; remove it, or name another WORK")
        return
    if (folder / "media").exists() and not (folder / "exports").exists():
        raise SystemExit(f"compat: {folder} has a media folder of its own; name another WORK")
    (folder / "exports").mkdir(parents=True, exist_ok=True)
    for name in chosen:
        shutil.copyfile(shaders / f"{name}.json", folder / "exports" / f"{name}.json")
    inputs = (each for export in chosen.values() for each in export.inputs)
    media.prepare(folder, inputs, given_media, settings.time + settings.frame / settings.fps)
    write_json(record, sample)
