#!/usr/bin/env bats
# A PNG's strips go to one of four coders by their content. Pillow must get the same pixels back from each.
load helpers

# assert_coders PNG NAME: that coder made every strip.
assert_coders() {
    run -0 pngcoders "$1"
    assert_equal "$1: $(sort -u <<<"$output" | xargs)" "$1: $2"
}

@test "each kind of picture reaches its coder and survives, also where a strip's excerpt misleads" {
    require_python
    require pngcoders
    export RUNCL_CODER=host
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
    "tiny": static[:9, :9],
    "tiles": static[y % 5, x % 50, channel],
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
    subprocess.run(["runcl", "-q", "copy.cl", "-s", "in=in.ppm", f"{name}.png"], check=True)
    assert np.array_equal(Image.open(f"{name}.png"), pixels), name
    subprocess.run(["pngprobe", "mean", f"{name}.png"], check=True)  # libpng also checks the Adler-32
PY
    assert_coders flat.png runs
    assert_coders grainy.png grain
    assert_coders tiles.png isal
    assert_coders tiny.png zlib
    runcl -q copy.cl -s in=smooth.png --compression small small.png
    assert_same_picture small.png smooth.png
    assert_coders small.png zlib
}
