"""Exports whose pictures follow from formulas, for tests/compat.bats to judge the judge.

usage: formulas.py write SHADERS MEDIA | formulas.py check WORK
"""

import json
import struct
import sys
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import compare
from work import Work

Json = dict[str, Any]
Y, X = np.mgrid[3:-1:-1, 0:8]  # of each pixel of 8x4, with the top row first as in a file


def channel(index: int, kind: str, source: str | int, **sampler: str) -> Json:
    return {"channel": index, "id": source, "ctype": kind, "src": f"/media/a/{source}",
            "sampler": {"filter": "nearest", "wrap": "clamp", "vflip": "false", "srgb": "false", **sampler}}


def tab(kind: str, colour: str, *inputs: Json, output: str | int = 0) -> Json:
    head = "mainImage(out vec4 c, vec2 p)"
    if kind == "cubemap":
        head = "mainCubemap(out vec4 c, vec2 p, vec3 origin, vec3 ray)"
    return {"type": kind, "inputs": inputs, "outputs": [{"id": output}],
            "code": f"void {head} {{ c = vec4({colour}); }}"}


def shader(levels: str, *inputs: Json, tabs: tuple[Json, ...] = ()) -> Json:
    return {"renderpass": [tab("image", f"vec3({levels}) / 255., 0", *inputs), *tabs]}


def at(index: int, place: str = "p / iResolution.xy") -> str:
    return f"texture(iChannel{index}, {place})"


NEWER_A = {"channel": 0, "id": "4dXGR8", "type": "buffer", "filepath": "", "sampler": {"filter": "mipmap"}}
COMMON = {"type": "common", "code": "float twice(float x) { return 2. * x; }"}

# name: the export, and its red, green and blue
CASES: dict[str, tuple[Any, tuple[Any, Any, Any]]] = {
    "place": ({"Shader": shader("twice(p.x), twice(p.y), iResolution.x + iResolution.z", tabs=(COMMON,))},
              (2 * X + 1, 2 * Y + 1, 9)),
    "time": ([shader("30. * iTime + float(iFrame), iDate.x / 100. + 30. * iDate.w, "
                     "iFrameRate + 1. / iTimeDelta")],
             (64, 82, 60)),
    # B runs first, so it adds up A's last frame: 0 + 1000 + 2000. Nothing writes C.
    "buffers": (shader(f"{at(0)}.r / 100., {at(1)}.r / 100., {at(2)}.a + iChannelResolution[2].x",
                       channel(0, "buffer", 257), channel(1, "buffer", 258), channel(2, "buffer", 259), tabs=(
                           tab("buffer", f"{at(0)} + {at(1)}", channel(0, "buffer", 257),
                               channel(1, "buffer", 258), output=258),
                           tab("buffer", f"{at(0)} + 1000.", channel(0, "buffer", 257), output=257))),
                (30, 30, 8)),
    "mipmaps": ({"shaders": [shader("textureLod(iChannel0, vec2(0), 9.)", NEWER_A,
                                    tabs=(tab("buffer", "p, iFrame, 0", output="4dXGR8"),))]}, (4, 2, 2)),
    "pictures": (shader(f"255. * vec3({at(0)}.r, {at(1, 'p / iResolution.xy + 1.')}.r, {at(2)}.b)",
                        channel(0, "texture", "rows.jpg"),
                        channel(1, "texture", "rows.jpg", vflip="true", wrap="repeat"),
                        channel(2, "texture", "rows.jpg", srgb="true")), (10 * Y, 30 - 10 * Y, 55)),
    "solids": (shader(f"255. * vec3({at(0, 'vec3(0, 0, -1)')}.r, {at(1, 'vec3(0, 1, 0)')}.r, "
                      f"{at(2, 'vec3(.9, .1, .9)')}.r)", channel(0, "cubemap", "sky.jpg"),
                      channel(1, "cubemap", "sky.jpg", vflip="true"), channel(2, "volume", "count.bin")),
               (50, 30, 5)),
    "cube": (shader(f"100. + 70. * {at(0, 'vec3(p.x < 4. ? 2 : -2, p.y < 2. ? 3 : -3, 6)')}",
                    channel(0, "cubemap", 41), tabs=(tab("cubemap", "ray, 1", output=41),)),
             (np.where(X < 4, 120, 80), np.where(Y < 2, 130, 70), 160)),
    "quiet": (shader(f"255. * {at(0)}.r, {at(1)}.r + iChannelResolution[1].y, "
                     f"9. * {at(2)}.a + iChannelResolution[2].x + 30. * iChannelTime[0]",
                     channel(0, "music", "song.mp3"), channel(1, "keyboard", "keys")),
              (np.where(Y < 2, 0, 128), 3, 71)),
}


def write(shaders: Path, media: Path) -> None:
    for folder in shaders, media:
        folder.mkdir()
    for name, (export, _) in CASES.items():
        (shaders / f"{name}.json").write_text(json.dumps(export))
    (shaders / "wrong.json").write_text(json.dumps(shader("undeclared")))
    (shaders / "other.json").write_text('{"Error": "no export"}')
    rows = np.array([[[10 * row, 0, 128, 0]] for row in range(4)], np.uint8)
    Image.fromarray(rows).save(media / "rows.jpg", "PNG")
    for face in range(6):
        Image.new("RGB", (2, 2), 10 * face).save(media / (f"sky_{face}.jpg" if face else "sky.jpg"), "PNG")
    (media / "count.bin").write_bytes(struct.pack("<4s3IBBH", b"BIN", 2, 2, 2, 1, 0, 0) + bytes(range(8)))


def check(work: Work) -> None:
    for name, (_, levels) in CASES.items():
        assert work.webgl.picture(name).exists(), f"{name}: {work.webgl.outcome(name)}"
        found = compare.read(work.webgl.picture(name))
        assert all((found[..., index] == levels[index]).all() for index in range(3)), f"{name}: {found}"


if sys.argv[1] == "write":
    write(Path(sys.argv[2]), Path(sys.argv[3]))
else:
    check(Work(Path(sys.argv[2])))
