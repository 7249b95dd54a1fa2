"""usage: pyopencl_pillow.py WxH in.cl FRAMES PATTERN

Writes each frame to PATTERN.format(frame), and prints the monotonic clock, in milliseconds, once all are
closed. The device makes the bytes, and a thread for each core gives whole frames to Pillow.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pyopencl
from PIL import Image

TO_BYTES = """
kernel void to_bytes(global const float *in, global uchar *out) {
    size_t i = get_global_id(0);
    out[i] = (uchar)(clamp(in[i], 0.f, 1.f) * 255 + .5f);
}"""

width, height = map(int, sys.argv[1].split("x"))
frames, pattern = int(sys.argv[3]), sys.argv[4]
threads = min(len(os.sched_getaffinity(0)), frames)
context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices()[:1])
program = pyopencl.Program(context, Path(sys.argv[2]).read_text() + TO_BYTES).build()


def write_frames(first: int) -> None:
    queue = pyopencl.CommandQueue(context)
    render, to_bytes = pyopencl.Kernel(program, "render"), pyopencl.Kernel(program, "to_bytes")
    pixels = numpy.empty((height, width, 3), numpy.uint8)
    floats = pyopencl.Buffer(context, pyopencl.mem_flags.READ_WRITE, 4 * pixels.size)
    packed = pyopencl.Buffer(context, pyopencl.mem_flags.WRITE_ONLY, pixels.size)
    for frame in range(first, frames, threads):
        render(queue, (width * height,), None, numpy.int32(width), numpy.int32(height), floats)
        to_bytes(queue, (pixels.size,), None, floats, packed)
        pyopencl.enqueue_copy(queue, pixels, packed)
        Image.fromarray(pixels).save(pattern.format(frame), compress_level=1)


with ThreadPoolExecutor(threads) as pool:
    list(pool.map(write_frames, range(threads)))
print(1000 * time.monotonic())
