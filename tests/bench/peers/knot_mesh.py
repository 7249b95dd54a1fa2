"""usage: knot_mesh.py TRIANGLES OUT.glb|OUT.ply|OUT.bin

Writes a ribbed trefoil knot within the cube from -1 to 1. A .bin has nine floats for each triangle.
"""

import json
import struct
import sys

import numpy as np

sides = round((int(sys.argv[1]) / 10) ** 0.5)
rings = -(-int(sys.argv[1]) // (2 * sides))
along = np.linspace(0, 2 * np.pi, rings, endpoint=False)[:, None, None]
around = np.linspace(0, 2 * np.pi, sides, endpoint=False)[None, :, None]
centre = np.concatenate([np.sin(along) + 2 * np.sin(2 * along), np.cos(along) - 2 * np.cos(2 * along),
                         -2 * np.sin(3 * along)], axis=2)
ahead = np.roll(centre, -1, axis=0) - np.roll(centre, 1, axis=0)
right = np.cross(ahead, [0, 0, 1])
up = np.cross(ahead, right)
right, up = (each / np.linalg.norm(each, axis=2, keepdims=True) for each in (right, up))
radius = 0.75 + 0.08 * np.sin(7 * around + 30 * along)
surface = centre + radius * (np.cos(around) * right + np.sin(around) * up)
points = (surface / 3.9).reshape(-1, 3).astype("<f4")
index = np.arange(rings * sides, dtype="<u4").reshape(rings, sides)
shifts = (0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)
faces = np.stack([np.roll(index, shift, axis=(0, 1)) for shift in shifts], axis=2).reshape(-1, 3)


def as_glb() -> bytes:
    binary: bytes = points.tobytes() + faces.tobytes()
    text = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"byteLength": len(binary)}],
        "bufferViews": [{"buffer": 0, "byteLength": points.nbytes},
                        {"buffer": 0, "byteOffset": points.nbytes, "byteLength": faces.nbytes}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(points), "type": "VEC3",
                       "min": points.min(0).tolist(), "max": points.max(0).tolist()},
                      {"bufferView": 1, "componentType": 5125, "count": faces.size, "type": "SCALAR"}],
    }).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON")
    return head + text + struct.pack("<I4s", len(binary), b"BIN") + binary


def as_ply() -> bytes:
    lists = np.empty(len(faces), [("count", "u1"), ("corners", "<u4", 3)])
    lists["count"], lists["corners"] = 3, faces
    head = (f"ply\nformat binary_little_endian 1.0\nelement vertex {len(points)}\n"
            "property float x\nproperty float y\nproperty float z\n"
            f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n")
    return head.encode() + bytes(points.tobytes()) + lists.tobytes()


def as_floats() -> bytes:
    return bytes(points[faces].tobytes())


with open(sys.argv[2], "wb") as out:
    out.write({"glb": as_glb, "ply": as_ply, "bin": as_floats}[sys.argv[2][-3:]]())
