"""Writes uncompressed EXR files in the layouts that ffmpeg cannot: tiles, a data window, any channels."""
import struct

import numpy as np


def attribute(name, kind, value):
    return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value


def write(path, channels, origin=(0, 0), tile=None):
    """`channels` maps names to arrays of float16 or float32."""
    planes = [channels[name] for name in sorted(channels)]
    height, width = planes[0].shape
    left, top = origin
    listed = b"".join(
        name.encode() + b"\0" + struct.pack("<4i", channels[name].itemsize // 2, 0, 1, 1)
        for name in sorted(channels)
    )
    header = b"v/1\x01" + struct.pack("<i", 0x202 if tile else 2)
    header += attribute("channels", "chlist", listed + b"\0")
    header += attribute("compression", "compression", b"\0")
    window = struct.pack("<4i", left, top, left + width - 1, top + height - 1)
    header += attribute("dataWindow", "box2i", window)
    header += attribute("displayWindow", "box2i", struct.pack("<4i", 0, 0, 99, 99))
    header += attribute("lineOrder", "lineOrder", b"\0")
    header += attribute("pixelAspectRatio", "float", struct.pack("<f", 1))
    header += attribute("screenWindowCenter", "v2f", bytes(8))
    header += attribute("screenWindowWidth", "float", struct.pack("<f", 1))
    if tile:
        header += attribute("tiles", "tiledesc", struct.pack("<2IB", *tile, 0))
    header += b"\0"

    across, down = tile or (width, 1)
    blocks = []
    for y in range(0, height, down):
        for x in range(0, width, across):
            rows = range(y, min(y + down, height))
            data = b"".join(plane[row, x:x + across].tobytes() for row in rows for plane in planes)
            place = struct.pack("<4i", x // across, y // down, 0, 0) if tile else struct.pack("<i", top + y)
            blocks.append(place + struct.pack("<i", len(data)) + data)
    offsets = len(header) + 8 * len(blocks) + np.cumsum([0] + [len(block) for block in blocks[:-1]])
    with open(path, "wb") as file:
        file.write(header + offsets.astype("<u8").tobytes() + b"".join(blocks))
