#!/usr/bin/env bats
# A fast PNG's bands go to one of three coders by their content. Pillow must get the same pixels back from each.
load helpers

@test "flat, smooth, noisy and mixed pictures survive, also where a band's sample misleads" {
    require_python
    echo 'kernel void render(global uchar *out, global const uchar *in) {
        vstore3(vload3(get_global_id(0), in), get_global_id(0), out); }' >copy.cl
    "$PYTHON" - <<'PY'
import subprocess
import numpy as np
from PIL import Image

random = np.random.default_rng(1)
y, x, channel = np.mgrid[:700, :1501, :3]
smooth = 128 + 100 * np.sin(x / 300 + y / 170 + channel)
static = random.integers(0, 256, x.shape)
pictures = {
    "flat": x // 200 * 20,
    "smooth": smooth,
    "grainy": smooth + random.normal(0, 6, x.shape),
    "static": static,
    "sparks": np.where(random.random(x.shape) < 0.001, static, smooth),
    "stripes": np.where(y % 42 < 12, static, smooth),
    "columns": np.where(x < 500, 0, np.where(x < 1000, smooth, static)),
}
for name, values in pictures.items():
    pixels = values.astype(np.uint8)
    Image.fromarray(pixels).save("in.ppm")
    subprocess.run(["runcl", "-q", "copy.cl", "-s", "in=in.ppm", "out.png"], check=True)
    assert (np.asarray(Image.open("out.png")) == pixels).all(), name
    subprocess.run(["pngprobe", "mean", "out.png"], check=True)  # libpng also checks the Adler-32
PY
}
