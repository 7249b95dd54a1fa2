"""usage: cupy_opencv.py WxH FRAMES PATTERN [REPEATS]

Writes each frame of kernels/waves.cl to PATTERN.format(frame), and prints the monotonic clock, in
milliseconds, once all are closed. Given REPEATS, it warms up and prints the median time of all the frames.

There is a thread for each core, with a stream and a pinned picture of its own. So transfers overlap with
encoding, and no more frames are in flight than there are cores. OpenCV's default is its quickest PNG.
"""

import os
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

import cupy
import cupyx
import cv2

WAVES = cupy.ElementwiseKernel("int32 width, int32 height, float32 time", "raw uint8 bgr", """
    float x = (float)(i % width) / height, y = (float)(i / width) / height;
    float v = sinf(9 * x + time) + sinf(7 * y + 2 * x - time) + sinf(14 * hypotf(x - .9f, y - .5f) + time);
    for (int c = 0; c < 3; c++) bgr[3 * i + 2 - c] = (.5f + .5f * sinf(v + 2.1f * c)) * 255 + .5f;
""", "waves")
FRAMES_A_SECOND = 30

width, height = map(int, sys.argv[1].split("x"))
frames, pattern = int(sys.argv[2]), sys.argv[3]
threads = min(len(os.sched_getaffinity(0)), frames)


class Slot:
    def __init__(self) -> None:
        self.stream = cupy.cuda.Stream(non_blocking=True)
        self.on_device = cupy.empty((height, width, 3), cupy.uint8)
        self.on_host = cupyx.empty_pinned((height, width, 3), cupy.uint8)

    def render(self, frame: int) -> None:
        with self.stream:
            WAVES(width, height, frame / FRAMES_A_SECOND, self.on_device, size=width * height)
            self.on_device.get(stream=self.stream, out=self.on_host)
        self.stream.synchronize()


def write_frame(frame: int) -> None:
    slot = free_slots.get()
    try:
        slot.render(frame)
        if not cv2.imwrite(pattern.format(frame), slot.on_host):
            raise OSError(f"cannot write {pattern.format(frame)}")
    finally:
        free_slots.put(slot)


def write_frames(count: int) -> float:
    for frame in range(count):
        Path(pattern.format(frame)).unlink(missing_ok=True)
    start = time.perf_counter()
    list(pool.map(write_frame, range(count)))
    return 1000 * (time.perf_counter() - start)


slots = [Slot() for _ in range(threads)]
slots[0].render(0)  # so that one thread loads the kernel, not all at once
free_slots: SimpleQueue[Slot] = SimpleQueue()
for each in slots:
    free_slots.put(each)

with ThreadPoolExecutor(threads) as pool:
    if len(sys.argv) > 4:
        write_frames(threads)
        print(statistics.median(write_frames(frames) for _ in range(int(sys.argv[4]))))
    else:
        write_frames(frames)
        print(1000 * time.monotonic())
