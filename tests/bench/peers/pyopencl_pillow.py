"""usage: pyopencl_pillow.py WxH in.cl out.png"""

import sys
from pathlib import Path

import numpy
import pyopencl
from PIL import Image

width, height = map(int, sys.argv[1].split("x"))
context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices()[:1])
queue = pyopencl.CommandQueue(context)
program = pyopencl.Program(context, Path(sys.argv[2]).read_text()).build()
pixels = numpy.empty((height, width, 3), numpy.float32)
out = pyopencl.Buffer(context, pyopencl.mem_flags.WRITE_ONLY, pixels.nbytes)
program.render(queue, (width * height,), None, numpy.int32(width), numpy.int32(height), out)
pyopencl.enqueue_copy(queue, pixels, out)
Image.fromarray((pixels.clip(0, 1) * 255 + 0.5).astype(numpy.uint8)).save(sys.argv[3])
