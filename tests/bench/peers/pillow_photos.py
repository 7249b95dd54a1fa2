"""usage: pillow_photos.py make SCENE COUNT FOLDER | resize WIDTH FOLDER OUTPUT_FOLDER

`make` writes JPEG files of 12 megapixels with a camera's grain and settings. `resize` shrinks each with
Lanczos's filter in a pool with a process for each core, and prints the milliseconds after the pool's start.
"""

import os
import sys
import time
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy
from PIL import Image

DIFFERENT_PHOTOS = 4
CORES = len(os.sched_getaffinity(0))


def make(scene: str, count: int, folder: Path) -> None:
    smooth = numpy.asarray(Image.open(scene).resize((4000, 3000)), numpy.float32)
    folder.mkdir()
    for index in range(count):
        path = folder / f"{index:04}.jpg"
        if index < DIFFERENT_PHOTOS:
            grain = 6 * numpy.random.default_rng(index).standard_normal(smooth.shape, numpy.float32)
            Image.fromarray((smooth + grain).clip(0, 255).astype(numpy.uint8)).save(path, quality=92)
        else:
            os.link(folder / f"{index % DIFFERENT_PHOTOS:04}.jpg", path)


def resize_one(width: int, output: Path, path: Path) -> None:
    photo = Image.open(path)
    small = photo.resize((width, round(width * photo.height / photo.width)), Image.Resampling.LANCZOS)
    small.save(output / path.name, quality=95, subsampling=0)


def resize(width: int, folder: Path, output: Path) -> None:
    paths = sorted(folder.iterdir())
    with Pool(CORES) as pool:
        pool.map(partial(resize_one, width, output), paths[:CORES], chunksize=1)
        started = time.monotonic()
        pool.map(partial(resize_one, width, output), paths, chunksize=1)
        print(1000 * (time.monotonic() - started))


if sys.argv[1] == "make":
    make(sys.argv[2], int(sys.argv[3]), Path(sys.argv[4]))
else:
    resize(int(sys.argv[2]), Path(sys.argv[3]), Path(sys.argv[4]))
