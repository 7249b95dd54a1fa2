"""Writes a small furnished corner as glTF, with its textures, a lamp and a camera: room.py OUT.glb"""

import io
import json
import struct
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float64]
Json = dict[str, Any]

extensions = [f"KHR_materials_{name}" for name in ("emissive_strength", "ior", "transmission")]
gltf: Json = {"asset": {"version": "2.0"}, "scene": 0, "samplers": [{}], "extensionsUsed": extensions}
binary = bytearray()


def add(kind: str, item: Json) -> int:
    gltf.setdefault(kind, []).append(item)
    return len(gltf[kind]) - 1


def view(content: bytes) -> int:
    binary.extend(content + bytes(-len(content) % 4))
    return add("bufferViews", {"buffer": 0, "byteOffset": len(binary) - len(content) - -len(content) % 4,
                               "byteLength": len(content)})


def accessor(rows: Floats) -> int:
    stored = rows.astype("<f4")
    return add("accessors", {"bufferView": view(stored.tobytes()), "componentType": 5126, "count": len(rows),
                             "type": f"VEC{rows.shape[1]}", "min": stored.min(0).tolist(),
                             "max": stored.max(0).tolist()})


def sheet(points: Floats, uv_scale: float = 1) -> Json:
    """A grid of points. Its front is the side from which its rows run right, and then down."""
    rows, columns = points.shape[:2]
    normals = np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1))
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    uvs = np.dstack(np.meshgrid(np.linspace(0, uv_scale, columns), np.linspace(0, uv_scale, rows)))
    corner = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1, None]
    indices = (corner + [0, columns, 1, 1, columns, columns + 1]).astype("<u2")
    attributes = {"POSITION": points, "NORMAL": normals, "TEXCOORD_0": uvs}
    return {"attributes": {name: accessor(each.reshape(rows * columns, -1))
                           for name, each in attributes.items()},
            "indices": add("accessors", {"bufferView": view(indices.tobytes()), "componentType": 5123,
                                         "count": indices.size, "type": "SCALAR"})}


def rectangle(corner: list[float], right: list[float], down: list[float], uv_scale: float = 1) -> Json:
    across, along = np.meshgrid([0.0, 1.0], [0.0, 1.0])
    return sheet(corner + across[..., None] * right + along[..., None] * down, uv_scale)


def turned(radii: Floats, heights: Floats) -> Json:
    """An outline, from the top down, turned about y."""
    angle = np.linspace(0, 2 * np.pi, 49)
    return sheet(np.dstack([np.outer(radii, -np.sin(angle)), np.outer(heights, np.ones(49)),
                            np.outer(radii, -np.cos(angle))]))


def texture(colors: Floats) -> Json:
    file = io.BytesIO()
    Image.fromarray(np.uint8(255 * colors.clip(0, 1))).save(file, "PNG", optimize=True)
    image = add("images", {"bufferView": view(file.getvalue()), "mimeType": "image/png"})
    return {"index": add("textures", {"source": image, "sampler": 0})}


def material(name: str, color: list[float], metalness: float = 0, roughness: float = 1, ior: float = 1,
             picture: Json | None = None, transmission: float = 0, glow: float = 0) -> int:
    surface: Json = {"baseColorFactor": [*color, 1], "metallicFactor": metalness,
                     "roughnessFactor": roughness}
    if picture:
        surface["baseColorTexture"] = picture
    return add("materials", {
        "name": name, "pbrMetallicRoughness": surface, "doubleSided": True,
        "emissiveFactor": [1, 0.8, 0.55] if glow else [0, 0, 0],
        "extensions": {"KHR_materials_ior": {"ior": ior},
                       "KHR_materials_transmission": {"transmissionFactor": transmission},
                       "KHR_materials_emissive_strength": {"emissiveStrength": glow}}})


def place(shape: Json, finish: int, **transform: list[float]) -> None:
    add("nodes", {"mesh": add("meshes", {"primitives": [shape | {"material": finish}]}), **transform})


def tiles() -> Floats:
    y, x = np.meshgrid(np.linspace(-1, 1, 128), np.linspace(-1, 1, 128), indexing="ij")
    star = (np.minimum(abs(x) + abs(y), 1.41 * np.maximum(abs(x), abs(y))) < 0.62)[..., None]
    corner = (np.hypot(1 - abs(x), 1 - abs(y)) < 0.42)[..., None]
    joint = (np.maximum(abs(x), abs(y)) > 0.975)[..., None]
    return np.select([joint, star, corner], [[0.45, 0.42, 0.38], [0.1, 0.33, 0.45], [0.75, 0.36, 0.2]],
                     np.array([0.88, 0.84, 0.76]))


def poster() -> Floats:
    y, x = np.meshgrid(np.linspace(0, 1, 160), np.linspace(0, 1, 120), indexing="ij")
    hills = [(y > 0.55 + 0.13 * i + 0.06 * np.sin(7 * x + 2.4 * i))[..., None] for i in (2, 1, 0)]
    sun = (np.hypot(0.75 * (x - 0.6), y - 0.36) < 0.15)[..., None]
    colors = [[0.08, 0.2, 0.27], [0.16, 0.38, 0.42], [0.4, 0.6, 0.55], [0.9, 0.35, 0.2]]
    return np.select([*hills, sun], colors, np.array([0.95, 0.85, 0.68]))


down = np.linspace(1e-3, np.pi - 1e-3, 33)
ball = turned(np.sin(down), np.cos(down))
height = np.linspace(1, 0, 33)
vase = turned(0.2 + 0.11 * np.sin(6.2 * height - 0.4), height)
around = np.linspace(0, 2 * np.pi, 25)
ring = turned(1 + 0.3 * np.sin(around), 0.3 * np.cos(around))

white = [1.0, 1, 1]
place(rectangle([-2, 0, -1.5], [6, 0, 0], [0, 0, 6], 10), material("tiles", white, picture=texture(tiles())))
place(rectangle([-2, 2.6, -1.5], [6, 0, 0], [0, -2.6, 0]), material("plaster", [0.75, 0.7, 0.62]))
place(rectangle([-2, 2.6, 4.5], [0, 0, -6], [0, -2.6, 0]), material("terracotta", [0.62, 0.22, 0.12]))
place(rectangle([-0.7, 2.0, -1.49], [0.9, 0, 0], [0, -1.2, 0]),
      material("poster", white, picture=texture(poster())))
place(vase, material("glaze", [0.03, 0.22, 0.3], roughness=0.2, ior=1.5), translation=[-1.2, 0, -0.7],
      scale=[1.25, 1.25, 1.25])
place(ball, material("glass", white, roughness=0, ior=1.5, transmission=1), translation=[0.55, 0.381, 0.55],
      scale=[0.38, 0.38, 0.38])
place(ring, material("gold", [1, 0.72, 0.3], metalness=1, roughness=0.25), translation=[-0.25, 0.521, -0.35],
      rotation=[0.683, 0.183, -0.183, 0.683], scale=[0.4, 0.4, 0.4])
place(ball, material("steel", [0.85, 0.85, 0.85], metalness=1, roughness=0.1),
      translation=[-0.75, 0.221, 0.6], scale=[0.22, 0.22, 0.22])
place(ball, material("lamp", [0, 0, 0], glow=9), translation=[0.95, 0.251, -0.95], scale=[0.25, 0.25, 0.25])
lens = {"yfov": 0.62, "aspectRatio": 4 / 3, "znear": 0.01}
camera = add("cameras", {"type": "perspective", "perspective": lens})
add("nodes", {"camera": camera, "translation": [1.25, 1.45, 3.5],
              "rotation": [-0.0985, 0.1883, 0.019, 0.977]})
add("scenes", {"nodes": list(range(len(gltf["nodes"])))})
add("buffers", {"byteLength": len(binary)})

text = json.dumps(gltf, separators=(",", ":")).encode()
text += b" " * (-len(text) % 4)
with open(sys.argv[1], "wb") as out:
    out.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(binary)))
    out.write(struct.pack("<I4s", len(text), b"JSON") + text)
    out.write(struct.pack("<I4s", len(binary), b"BIN") + binary)
