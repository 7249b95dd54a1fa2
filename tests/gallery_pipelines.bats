#!/usr/bin/env bats
# examples/bloom.cl, histogram.cl and fluid.cl, against NumPy and the formulas for simple flows.

load helpers

# example NAME [OPTION...]: any warning fails it.
example() {
    runcl -q --strict "$EXAMPLES/$1.cl" "${@:2}"
}

# Runs the script on standard input, with NumPy as np and Pillow's Image.
numpy() {
    require_python
    "$PYTHON" -c "import sys; import numpy as np; from PIL import Image
$(cat)"
}

@test "the pipelines pass --check" {
    require oclgrind
    example bloom --check --size 10x7
    example histogram --check --size 9x7 --pass 'count each-sample over=2*256 local=256'
    example fluid --check --size 9x7 --buffer 'flow size=6x5' -s steps=3 --frame 1
}

@test "bloom.cl does to the mean what NumPy does, also with --aa and sides that 4 does not divide" {
    for aa in 1 2; do
        local scene=(--size 90x67 --samples 4 --aa "$aa")
        example bloom "${scene[@]}" --pass 'add_bloom after repeat=0' --pass 'grade after repeat=0' mean.npy
        example bloom "${scene[@]}" -s threshold=0.5 -s strength=0.7 -s radius=0.04 -s haze_down.scale=2 \
            -s saturation=1.3 -s vignette=0.4 final.npy
        numpy <<'END'
mean, final = (np.load(name)[..., :3].astype(float) for name in ("mean.npy", "final.npy"))
excess = np.maximum(mean - 0.5, 0)
bright = np.pad(excess, ((0, 1), (0, 2), (0, 0)), "edge").reshape(17, 4, 23, 4, 3).mean((1, 3))

def blur(picture, axis, scale):
    sigma = scale * 0.04 * 17
    reach = int(np.ceil(3 * sigma))
    bell = np.exp(-np.arange(-reach, reach + 1) ** 2 / (2 * sigma ** 2))
    return np.apply_along_axis(
        lambda line: np.convolve(np.pad(line, reach, "edge"), bell / bell.sum(), "valid"), axis, picture)

def enlarge(picture, axis, size):
    return np.apply_along_axis(
        lambda line: np.interp(np.arange(size), 4 * np.arange(len(line)) + 1.5, line), axis, picture)

glow = blur(blur(bright, 1, 1), 0, 1)
haze = blur(blur(glow, 1, 5), 0, 2)
bloomed = mean + 0.7 * (enlarge(enlarge((glow + haze) / 2, 0, 67), 1, 90) - excess)
gray = (bloomed @ [0.2126, 0.7152, 0.0722])[..., None]
y, x = np.meshgrid((np.arange(67) + 0.5) / 67 - 0.5, (np.arange(90) + 0.5) / 90 - 0.5, indexing="ij")
expected = np.maximum(gray + 1.3 * (bloomed - gray), 0) * (1 - 0.8 * (x * x + y * y))[..., None]
assert mean.max() > 4 and abs(expected - mean).max() > 1
np.testing.assert_allclose(final, expected, rtol=1e-4, atol=1e-4)
END
    done
}

@test "histogram.cl saves NumPy's counts, whatever the picture's size, the samples and the frame" {
    # More pixels than work-items, and not a multiple of them.
    numpy <<<'Image.fromarray((256 * np.random.default_rng(1).random((211, 307, 3)) ** [1, 2, 0.5])
                              .astype("u1")).save("photo.png")'
    example histogram -s photo=photo.png --save bins=plain.npy
    example histogram -s photo=photo.png --size 20x10 --samples 3 --frame 2 --save bins=later.npy out.png
    numpy <<'END'
photo = np.asarray(Image.open("photo.png"))
expected = [np.bincount(photo[..., channel].ravel(), minlength=256) for channel in range(3)]
for name in "plain.npy", "later.npy":
    assert np.load(name).dtype == np.uint32
    np.testing.assert_array_equal(np.load(name), expected)
END
}

@test "histogram.cl draws each bar as tall as its count, and leaves the photo above the charts alone" {
    require_python
    # Three pixels of 10,100,200 and one of 50,100,0.
    printf 'P6 4 1 255\n\012\144\310\012\144\310\012\144\310\062\144\000' >photo.ppm
    example histogram -s photo=photo.ppm --size 256x180 -s power=1 out.png
    assert_pixel out.png 0,0 10,100,200
    assert_pixel out.png 255,70 50,100,0
    # Each chart has 30 rows, of which its tallest bar takes 27. The dimmed photo is at most 50.
    bars=$(numpy <<'END'
charts = np.asarray(Image.open("out.png"))[90:].reshape(3, 30, 256, 3)
for channel in range(3):
    heights = (charts[channel, ..., channel] > 100).sum(0)
    print(*(f"{level}:{heights[level]}" for level in np.flatnonzero(heights)), end=";")
END
    )
    assert_equal "$bars" '10:27 50:9;100:27;0:9 200:27;'
}

# still_tank [OPTION...]: the fluid without its jets.
still_tank() {
    example fluid --size 48x32 --pass 'push repeat=0' --pass 'pour repeat=0' "$@"
}

@test "fluid.cl carries ink with an even flow on a coarser grid, and fades only the ink" {
    numpy <<<'np.save("ink.npy", np.random.default_rng(1).random((32, 48, 4), "f4"))'
    # In each of three frames, the ink moves 2 pixels to the right and 1 up.
    still_tank --buffer 'flow size=12x8 fill=0.5,-0.25,0,0' -s ink=ink.npy -s steps=0 -s fade=2 --fps 8 \
        --frame 2 --save ink=moved.npy
    numpy <<'END'
ink, moved = np.load("ink.npy"), np.load("moved.npy")
np.testing.assert_allclose(moved[:-3, 6:], ink[3:, :-6] / 1.25 ** 3, atol=2e-5)
END
}

@test "fluid.cl carries the flow with itself" {
    # Where the speed grows with x, each cell takes the lower speed from upstream: x becomes x (1 - dt).
    numpy <<<'np.save("flow.npy", np.tile((np.arange(48) + 0.5)[:, None] / 32 * [1, 0, 0, 0], (32, 1, 1)))'
    still_tank -s flow=flow.npy -s steps=0 --fps 4 --save flow=after.npy
    numpy <<<'np.testing.assert_allclose(np.load("after.npy")[:, 1:], 0.75 * np.load("flow.npy")[:, 1:], atol=1e-5)'
}

@test "fluid.cl's pressure removes more divergence with more steps, and leaves the swirl" {
    # A swirl that follows the walls, and the gradient of a potential. Both are too slow to carry themselves.
    numpy <<'END'
y, x = np.meshgrid((np.arange(32) + 0.5) * np.pi / 32, (np.arange(48) + 0.5) * np.pi / 48, indexing="ij")
swirl = np.stack([np.sin(x) * np.cos(y) / 32, -np.cos(x) * np.sin(y) / 48, 0 * x, 0 * x], -1) / 100
gradient = np.stack([np.sin(2 * x) * np.cos(2 * y) / 48, np.cos(2 * x) * np.sin(2 * y) / 32, 0 * x, 0 * x], -1) / 100
np.save("swirl.npy", swirl)
np.save("flow.npy", swirl + gradient)
END
    for steps in 0 40 100 400; do still_tank -s flow=flow.npy -s steps="$steps" --save "flow=$steps.npy"; done
    numpy <<'END'
def divergence(flow):
    return abs(np.gradient(flow[..., 0], axis=1) + np.gradient(flow[..., 1], axis=0))[1:-1, 1:-1].max()

# Each of Jacobi's steps leaves this share of a wave.
rate = (np.cos(2 * np.pi / 48) + np.cos(2 * np.pi / 32)) / 2
for steps in 0, 40, 100, 400:
    left = divergence(np.load(f"{steps}.npy")) / divergence(np.load("flow.npy"))
    assert abs(left - rate ** steps) < 0.01, (steps, left, rate ** steps)
swirl = np.load("swirl.npy")
np.testing.assert_allclose(np.load("400.npy"), swirl, atol=0.02 * swirl.max())
END
}

@test "fluid.cl's jets are mirror images when they aim at the middle, and a key turns them" {
    local tank=(--size 64x48 --buffer 'flow size=64x48' --frame 20)
    example fluid "${tank[@]}" -s aim=0 --save flow=straight.npy --save ink=ink.npy
    example fluid "${tank[@]}" --key 'aim 0=0 0.3=40' --save flow=turned.npy
    numpy <<'END'
def asymmetry(flow):
    return abs(flow - flow[:, ::-1] * [-1, 1, 1, 1]).max() / abs(flow).max()

straight, ink = np.load("straight.npy"), np.load("ink.npy")
assert asymmetry(straight) < 1e-3 and asymmetry(np.load("turned.npy")) > 0.3
# The lowest jet starts in row 44, and has carried its yellow ink upwards.
assert straight[40, 32, 1] < -0.05 and ink[40, 32, 0] > 0.3 > ink[40, 32, 2], (straight[40, 32], ink[40, 32])
END
}
