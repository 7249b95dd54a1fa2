"""usage: cupy_opencv.py WxH FRAMES

Writes the frames of kernels/waves.cl as cupyN.png, and prints the milliseconds a frame, start-up left out.
"""

import sys
import time

import cupy
import cv2

WAVES = cupy.ElementwiseKernel("int32 width, int32 height, float32 time", "raw uint8 bgr", """
    float x = (float)(i % width) / height, y = (float)(i / width) / height;
    float v = sinf(9 * x + time) + sinf(7 * y + 2 * x - time) + sinf(14 * hypotf(x - .9f, y - .5f) + time);
    for (int c = 0; c < 3; c++) bgr[3 * i + 2 - c] = (.5f + .5f * sinf(v + 2.1f * c)) * 255 + .5f;
""", "waves")

width, height = map(int, sys.argv[1].split("x"))
frames = int(sys.argv[2])
picture = cupy.empty((height, width, 3), cupy.uint8)


def write_frame(frame: int) -> None:
    WAVES(width, height, frame / 30, picture, size=width * height)
    if not cv2.imwrite(f"cupy{frame}.png", picture.get()):
        sys.exit("imwrite failed")


write_frame(0)
start = time.perf_counter()
for number in range(frames):
    write_frame(number)
print(1000 * (time.perf_counter() - start) / frames)
