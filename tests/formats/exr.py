"""Writes EXR files in the layouts that ffmpeg cannot: tiles, a data window, any channels, several parts.

Every block is stored as it is, which each compression allows for a block that it cannot shrink.
"""
import struct

import numpy as np

PIXEL_TYPES = {"uint32": 0, "float16": 1, "float32": 2}
# By the number of the compression: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA, DWAB, two of HTJ2K.
BLOCK_ROWS = [1, 1, 1, 16, 32, 16, 32, 32, 32, 256, 256, 32]
TILED, MULTIPART = 0x200, 0x1000


def attribute(name, kind, value):
    return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value


def make_header(channels, origin, tile, compression):
    height, width = next(iter(channels.values())).shape
    left, top = origin
    listed = b"".join(
        name.encode() + b"\0" + struct.pack("<4i", PIXEL_TYPES[channels[name].dtype.name], 0, 1, 1)
        for name in sorted(channels)
    )
    header = attribute("channels", "chlist", listed + b"\0")
    header += attribute("compression", "compression", bytes([compression]))
    window = struct.pack("<4i", left, top, left + width - 1, top + height - 1)
    header += attribute("dataWindow", "box2i", window)
    header += attribute("displayWindow", "box2i", struct.pack("<4i", 0, 0, 99, 99))
    header += attribute("lineOrder", "lineOrder", b"\0")
    header += attribute("pixelAspectRatio", "float", struct.pack("<f", 1))
    header += attribute("screenWindowCenter", "v2f", bytes(8))
    header += attribute("screenWindowWidth", "float", struct.pack("<f", 1))
    if tile:
        header += attribute("tiles", "tiledesc", struct.pack("<2IB", *tile, 0))
    return header


def make_blocks(channels, top, tile, compression):
    planes = [channels[name] for name in sorted(channels)]
    height, width = planes[0].shape
    across, down = tile or (width, BLOCK_ROWS[compression])
    blocks = []
    for y in range(0, height, down):
        for x in range(0, width, across):
            rows = range(y, min(y + down, height))
            data = b"".join(plane[row, x:x + across].tobytes() for row in rows for plane in planes)
            place = struct.pack("<4i", x // across, y // down, 0, 0) if tile else struct.pack("<i", top + y)
            blocks.append(place + struct.pack("<i", len(data)) + data)
    return blocks


def save(path, flags, headers, blocks):
    start = b"v/1\x01" + struct.pack("<i", 2 | flags) + headers + b"\0"
    offsets = len(start) + 8 * len(blocks) + np.cumsum([0] + [len(block) for block in blocks[:-1]])
    with open(path, "wb") as file:
        file.write(start + offsets.astype("<u8").tobytes() + b"".join(blocks))


def write(path, channels, origin=(0, 0), tile=None, compression=0):
    """`channels` maps names to arrays of uint32, float16 or float32."""
    header = make_header(channels, origin, tile, compression)
    save(path, TILED if tile else 0, header, make_blocks(channels, origin[1], tile, compression))


def write_parts(path, parts):
    """Each of `parts` is like the `channels` of write()."""
    headers, blocks = b"", []
    for number, channels in enumerate(parts):
        own_blocks = make_blocks(channels, 0, None, 0)
        headers += make_header(channels, (0, 0), None, 0)
        headers += attribute("name", "string", f"part{number}".encode())
        headers += attribute("type", "string", b"scanlineimage")
        headers += attribute("chunkCount", "int", struct.pack("<i", len(own_blocks))) + b"\0"
        blocks += [struct.pack("<i", number) + block for block in own_blocks]
    save(path, MULTIPART, headers, blocks)
