"""When two pictures match, and sheets of those that do not."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from work import Renders

LEVELS = 8
PERCENT = 1
COLUMNS, ROWS, LABEL, GAP = 3, 8, 14, 8


def read(path: Path) -> NDArray[np.int16]:
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB")).astype(np.int16)


def is_flat(path: Path) -> bool:
    pixels = read(path)
    return bool((pixels == pixels[0, 0]).all())


def pixels_off(reference: Path, picture: Path) -> NDArray[np.bool_]:
    a, b = read(reference), read(picture)
    if a.shape != b.shape:
        return np.ones(a.shape[:2], bool)
    off: NDArray[np.bool_] = (abs(a - b) > LEVELS).any(2)
    return off


def percent_off(reference: Path, picture: Path) -> float:
    off = pixels_off(reference, picture)
    return 100 * int(off.sum()) / off.size


def write_sheets(stem: Path, labels: dict[str, str], webgl: Renders, runcl: Renders, size: list[int]) -> None:
    """For each shader: WebGL's picture, runcl's, and the pixels that are off."""
    width, height = 3 * size[0] + GAP, size[1] + LABEL
    names = list(labels)
    for page, first in enumerate(range(0, len(names), COLUMNS * ROWS), 1):
        shown = names[first:first + COLUMNS * ROWS]
        sheet = Image.new("RGB", (COLUMNS * width, -(-len(shown) // COLUMNS) * height), "#303030")
        for index, name in enumerate(shown):
            x, y = index % COLUMNS * width, index // COLUMNS * height
            ImageDraw.Draw(sheet).text((x + 2, y + 2), labels[name].encode("ascii", "replace").decode())
            paths = webgl.picture(name), runcl.picture(name)
            for place, part in enumerate([*map(read, paths), pixels_off(*paths) * 255]):
                sheet.paste(Image.fromarray(part.astype(np.uint8)), (x + place * size[0], y + LABEL))
        sheet.save(f"{stem}-{page}.png")
