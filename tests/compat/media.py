"""Media for both renderers, seeded by each file's name. Pictures are PNG whatever their name, which keeps
JPEG decoders out of the comparison. Sound gets no file, and so is silence."""

import os
import shutil
import struct
import subprocess
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from exports import Input

FFMPEG = ["ffmpeg", "-nostdin", "-y", "-loglevel", "error"]


def generator(path: Path) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(path.name.encode()))


def write_smooth(path: Path, width: int, height: int) -> None:
    """Like a photograph, it has less contrast the finer the detail."""
    random = generator(path)
    total = np.full((height, width, 3), 128.0)
    for cells in 3, 8, 20, 48:
        coarse = random.integers(0, 128, (cells, cells, 3)) + random.integers(0, 128, (cells, cells, 1))
        layer = Image.fromarray(coarse.astype(np.uint8)).resize((width, height), Image.BICUBIC)
        total += (np.asarray(layer) - 128.0) * 1.8 * cells ** -0.6
    Image.fromarray(total.clip(0, 255).astype(np.uint8)).save(path, "PNG")


def write_volume(path: Path) -> None:
    random = generator(path)
    channels = int(random.choice([1, 4]))
    header = struct.pack("<4s3IBBH", b"BIN", 32, 32, 32, channels, 0, 0)
    path.write_bytes(header + random.bytes(32 ** 3 * channels))


def write_video(path: Path) -> None:
    write_smooth(path, 512, 256)
    if shutil.which("ffmpeg"):
        # WebM under any name, as with the pictures; tagged, so that no decoder has to guess its colours.
        subprocess.run([*FFMPEG, "-f", "png_pipe", "-framerate", "5", "-i", "-", "-vf", "loop=19:1",
                        "-c:v", "libvpx-vp9", "-lossless", "1", "-pix_fmt", "yuv444p",
                        "-colorspace", "smpte170m", "-color_range", "tv", "-f", "webm", path],
                       input=path.read_bytes(), check=True)


def generate(kind: str, path: Path) -> None:
    if kind == "volume":
        write_volume(path)
    elif kind == "video":
        write_video(path)
    elif kind == "webcam":
        write_smooth(path, 512, 256)
    elif kind == "cubemap":
        write_smooth(path, *((64, 64) if path.suffix == ".png" else (256, 256)))
    elif path.suffix == ".png":
        Image.fromarray(generator(path).integers(0, 256, (256, 256, 4), np.uint8)).save(path, "PNG")
    else:
        write_smooth(path, 512, 512)


def files_of(each: Input) -> Iterator[str]:
    if each.kind == "webcam":
        yield "webcam.png"
    elif each.kind in ("texture", "cubemap", "volume", "video") and each.file.strip("."):
        yield each.file
        if each.kind == "cubemap":
            stem, suffix = os.path.splitext(each.file)
            yield from (f"{stem}_{face}{suffix}" for face in range(1, 6))


def write_still(video: Path, still: Path, time: float) -> None:
    """The frame at that time, or the first if the video is shorter."""
    for start in time, 0:
        frame = subprocess.check_output([*FFMPEG, "-ss", str(start), "-i", video.resolve(), "-frames:v", "1",
                                         "-pix_fmt", "rgb24", "-c:v", "png", "-f", "image2pipe", "-"])
        if frame:
            break
    still.write_bytes(frame)


def prepare(folder: Path, inputs: Iterable[Input], given: Path | None, time: float) -> None:
    for part in "media", "stills":
        shutil.rmtree(folder / part, ignore_errors=True)
        (folder / part).mkdir()
    for name, kind in {name: each.kind for each in inputs for name in files_of(each)}.items():
        path, still = folder / "media" / name, folder / "stills" / name
        if given and (given / name).is_file():
            shutil.copyfile(given / name, path)
        else:
            generate(kind, path)
        if kind == "video" and not path.read_bytes().startswith(b"\x89PNG"):
            write_still(path, still, time)
        else:
            os.link(path, still)
