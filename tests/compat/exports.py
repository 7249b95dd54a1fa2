"""What the driver needs to know of an export. The player reads it for itself."""

import json
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Input:
    kind: str
    file: str
    filter: str


@dataclass
class Export:
    tabs: list[str]
    code: str  # of the tabs that draw, without comments
    inputs: list[Input]


def read(path: Path) -> Export | None:
    """None for a file that is no export."""
    try:
        top = json.loads(path.read_bytes())
        shader = top[0] if isinstance(top, list) else top.get("Shader") or top.get("shaders", [top])[0]
        passes = [each for each in shader["renderpass"] if each["type"] != "sound"]
        passes.sort(key=lambda each: bool(each["type"] != "common"))
        code = "\n".join(each["code"] for each in passes).replace("\r", "").replace("\\\n", "")
        inputs = [Input(each.get("ctype") or each["type"],
                        (each.get("src") or each.get("filepath") or "").split("/")[-1],
                        each.get("sampler", {}).get("filter", ""))
                  for tab in passes for each in tab.get("inputs", [])]
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    for each in inputs:
        if (each.kind, each.file) == ("cubemap", "cubemap00.png"):
            each.kind = "cube-a"
    code = re.sub(r"//[^\n]*|/\*.*?\*/", " ", code, flags=re.DOTALL)
    return Export([each["type"] for each in passes], code, inputs)


def features(export: Export) -> list[str]:
    """What it uses, of the things that an implementation can get wrong on their own."""
    kinds = {each.kind for each in export.inputs}
    used = {
        "cube-a": "cubemap" in export.tabs or "cube-a" in kinds,
        "buffers": "buffer" in export.tabs or "buffer" in kinds,
        "cube": "cubemap" in kinds,
        "volume": "volume" in kinds,
        "video": kinds & {"video", "webcam"},
        "sound": kinds & {"music", "musicstream", "mic"},
        "pictures": "texture" in kinds,
        "mipmaps": any(each.filter == "mipmap" for each in export.inputs),
        "derivatives": re.search(r"\b(dFdx|dFdy|fwidth)\b", export.code),
        "discard": re.search(r"\bdiscard\b", export.code),
    }
    return [name for name, found in used.items() if found]
