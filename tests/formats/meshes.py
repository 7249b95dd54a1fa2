"""Writes mesh files by their specifications, and runs the kernels of tests/kernels/scenes on them."""

import base64
import io
import json
import os
import struct
import subprocess

import numpy as np
from PIL import Image

TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.binary = b""

    def add(self, kind, **item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, content):
        start = len(self.binary)
        self.binary += content + bytes(-len(content) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(content))

    def accessor(self, rows):
        rows = np.array(rows, "<f4")
        return self.add("accessors", bufferView=self.view(rows.tobytes()), componentType=5126,
                        count=len(rows), type=f"VEC{rows.shape[1]}", min=rows.min(0).tolist(),
                        max=rows.max(0).tolist())

    def mesh(self, positions=TRIANGLE, material=None, **attributes):
        given = {name: self.accessor(rows) for name, rows in {"POSITION": positions, **attributes}.items()}
        primitive = {"attributes": given} | ({} if material is None else {"material": material})
        return self.add("meshes", primitives=[primitive])

    def material(self, color=(1, 1, 1, 1), metalness=0, roughness=1, glow=None, ior=1, transmission=0,
                 surface=None, **more):
        extensions = {"KHR_materials_ior": {"ior": ior},
                      "KHR_materials_transmission": {"transmissionFactor": transmission}}
        if glow:
            more["emissiveFactor"] = [each / max(glow) for each in glow]
            extensions["KHR_materials_emissive_strength"] = {"emissiveStrength": max(glow)}
        self.json["extensionsUsed"] = sorted({*self.json.get("extensionsUsed", []), *extensions})
        factors = {"baseColorFactor": color, "metallicFactor": metalness, "roughnessFactor": roughness}
        return self.add("materials", pbrMetallicRoughness=factors | (surface or {}),
                        extensions=extensions, **more)

    def texture(self, picture, **sampler):
        """The picture is the address of a file, or bytes in rows."""
        if isinstance(picture, str):
            image = self.add("images", uri=picture)
        else:
            file = io.BytesIO()
            Image.fromarray(np.uint8(picture)).save(file, "PNG")
            image = self.add("images", bufferView=self.view(file.getvalue()), mimeType="image/png")
        return {"index": self.add("textures", source=image, sampler=self.add("samplers", **sampler))}

    def root(self, **node):
        self.json["scenes"][0]["nodes"].append(self.add("nodes", **node))

    def save(self, path, beside=None):
        """A .gltf holds its buffer as text, unless that goes into the file `beside`."""
        buffer = {"byteLength": len(self.binary)}
        if beside:
            with open(os.path.join(os.path.dirname(path), beside), "wb") as file:
                file.write(self.binary)
            buffer["uri"] = beside.replace(" ", "%20")
        elif path.endswith(".gltf"):
            buffer["uri"] = "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        content = json.dumps(self.json | {"buffers": [buffer]}).encode()
        if path.endswith(".glb"):
            content += b" " * (-len(content) % 4)
            whole = 28 + len(content) + len(self.binary)
            content = (struct.pack("<4sIII4s", b"glTF", 2, whole, len(content), b"JSON")
                       + content + struct.pack("<I4s", len(self.binary), b"BIN") + self.binary)
        with open(path, "wb") as file:
            file.write(content)
        return path


def write_stl(path, triangles):
    records = np.zeros(len(triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    records["corners"] = triangles
    with open(path, "wb") as file:
        file.write(bytes(80) + struct.pack("<I", len(triangles)) + records.tobytes())
    return path


def globe(rings):
    """The triangles of a closed ball of radius 1, facing out."""
    down, around = np.meshgrid(np.linspace(0, np.pi, rings + 1), np.linspace(0, 2 * np.pi, 2 * rings + 1),
                               indexing="ij")
    points = np.dstack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)])
    points[:, -1], points[0], points[-1] = points[:, 0], (0, 1, 0), (0, -1, 0)
    a, b, c, d = points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]
    halves = [np.stack(each, 2).reshape(-1, 3, 3) for each in ((a, b, c), (a, c, d))]
    return np.concatenate(halves).astype("f4")


def compute(source, kernel, count, *options, **inputs):
    """Launches `count` items, and returns the floats of their buffer `results`. Arrays become files."""
    words = []
    for name, value in inputs.items():
        if isinstance(value, np.ndarray):
            np.save(f"{name}.npy", value.astype("f4"))
            value = f"{name}.npy"
        words += ["-s", f"{name}={value}"]
    subprocess.run(["runcl", "-q", os.path.join(os.environ["SCENES"], source), "--kernel", kernel, "--buffer",
                    f"results count={count}", "--over", "results", "--save", "results=results.npy",
                    *words, *options], check=True)
    return np.load("results.npy")


def corners_of(mesh, count):
    return compute("parts.cl", "corners", count, mesh=mesh)


def materials_of(mesh, count):
    return compute("parts.cl", "materials", count, mesh=mesh)


def assert_fits(counts, shares):
    """Pearson's chi-square test, which fails by chance once in 30,000. Thin cells are pooled."""
    counts, expected = np.ravel(counts), np.ravel(shares) * np.sum(counts)
    assert abs(np.sum(shares) - 1) < 1e-6, np.sum(shares)
    thin = expected < 10
    counts, expected = (np.append(each[~thin], each[thin].sum()) for each in (counts, expected))
    square, freedom = np.sum((counts - expected) ** 2 / np.maximum(expected, 10)), len(counts) - 1
    deviations = ((square / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / np.sqrt(2 / (9 * freedom))
    assert deviations < 4, (square, freedom)


def sphere_grid(rows):
    """The directions to the middles of rows x 2 rows cells of equal area, from +y down."""
    y, turn = np.meshgrid(1 - (np.arange(rows) + 0.5) * 2 / rows,
                          (np.arange(2 * rows) + 0.5) * np.pi / rows - np.pi, indexing="ij")
    level = np.sqrt(1 - y * y)
    return np.dstack([level * np.sin(turn), y, -level * np.cos(turn)]).reshape(-1, 3)


def count_on_sphere(directions, rows):
    return np.histogram2d(-directions[:, 1], np.arctan2(directions[:, 0], -directions[:, 2]),
                          (rows, 2 * rows), [[-1, 1], [-np.pi, np.pi]])[0]


def shares_on_sphere(densities, rows):
    """From the densities at a finer sphere_grid()."""
    step = round(np.sqrt(len(densities) / 2)) // rows
    return densities.astype("f8").reshape(rows, step, 2 * rows, step).sum((1, 3)) * 4 * np.pi / len(densities)
