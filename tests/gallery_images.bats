#!/usr/bin/env bats
# The image tools of examples/, against their formulas and against ImageMagick.

load formats

PHOTO=$EXAMPLES/data/balloons.jpg

# tool NAME INPUT OUTPUT [OPTION...]
tool() {
    runcl -q "$EXAMPLES/$1.cl" -s "photo=$2" "${@:3}"
}

# Random colours in in.npy, which are 0..1 to the power $1, times $2.
random_picture() {
    python_with_numpy <<<"np.save('in.npy', np.float32(np.random.default_rng(1).random((23, 37, 3)) ** $1 * $2))"
}

@test "tonemap.cl follows the formula, with every field of its struct" {
    random_picture 8 100
    tool tonemap in.npy fields.npy -s tone.exposure=-1 -s tone.defog=0.02 -s tone.knee_low=1 \
        -s tone.knee_high=7 -s tone.gamma=1.8
    tool tonemap in.npy whole.npy -s 'tone={"exposure": 2, "knee_low": -2, "knee_high": 4, "gamma": 2.4}'
    python_with_numpy <<'END'
def shown(light, exposure, defog, low, high, gamma):
    x = np.maximum(light - defog, 0) * 2 ** (exposure + 2.47393)
    bends = np.geomspace(10, 1e-3, 100000)
    bend = np.interp(2 ** 3.5 - 2 ** low, np.log1p((2 ** high - 2 ** low) * bends) / bends, bends)
    x = np.minimum(x, 2 ** low) + np.log1p(np.maximum(x - 2 ** low, 0) * bend) / bend
    return np.minimum((x / 2 ** 3.5) ** (1 / gamma), 1)
assert_allclose(np.load('fields.npy'), shown(np.load('in.npy'), -1, 0.02, 1, 7, 1.8), atol=1e-4)
assert_allclose(np.load('whole.npy'), shown(np.load('in.npy'), 2, 0, -2, 4, 2.4), atol=1e-4)
END
}

@test "tonemap.cl reads Radiance HDR, and its own EXR has the sun above the lake" {
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\200\100\0\177' >in.hdr # 0.25, 0.125, 0
    tool tonemap in.hdr out.raw -s 'tone={"knee_low": 3, "knee_high": 5, "gamma": 1}'
    assert_floats out.raw '0.1228 0.0614 0' 0.001
    runcl -q "$EXAMPLES/tonemap.cl" default.png
    assert_pixel default.png 339,184 255,255,255
}

@test "grayscale.cl follows its formulas" {
    random_picture 1 1
    for method in {0..8}; do tool grayscale in.npy "$method.npy" -s "method=$method"; done
    python_with_numpy <<'END'
c = np.load('in.npy')
light = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
grays = [values @ weights for values in (c, light) for weights in ([.299, .587, .114], [.2126, .7152, .0722])]
grays += [c.mean(2), c.max(2), (c.max(2) + c.min(2)) / 2, (c * c).mean(2), np.sqrt((c * c).mean(2))]
for method, gray in enumerate(grays):
    assert_allclose(np.load(f'{method}.npy'), np.dstack([gray] * 3), atol=1e-4, err_msg=str(method))
END
}

@test "grayscale.cl is within 1 level of ImageMagick's -grayscale" {
    require convert
    convert hald:4 -depth 8 PNG24:in.png
    for pair in LUMA_601:Rec601Luma LUMA_709:Rec709Luma LUMINANCE_601:Rec601Luminance \
        LUMINANCE_709:Rec709Luminance AVERAGE:Average BRIGHTNESS:Brightness LIGHTNESS:Lightness \
        MEAN_SQUARE:MS RMS:RMS; do
        echo "$pair"
        tool grayscale in.png ours.png -s "method=${pair%:*}"
        convert in.png -grayscale "${pair#*:}" -set colorspace sRGB -depth 8 PNG24:theirs.png
        assert_same_picture ours.png theirs.png 1
    done
}

NOISES=(UNIFORM GAUSSIAN MULTIPLICATIVE IMPULSE LAPLACIAN POISSON RANDOM)

flat_picture() {
    python_with_numpy <<<"Image.new('RGB', (256, 256), (51, 102, 204)).save('in.png')"
}

@test "add_noise.cl has the mean and variance of each distribution" {
    flat_picture
    for noise in "${NOISES[@]}"; do tool add_noise in.png "$noise.npy" -s "noise=$noise" -s attenuate=2; done
    python_with_numpy <<'END'
c = np.array([0.2, 0.4, 0.8])
for noise, mean, variance in [
        ('UNIFORM', c, 32 ** -2 / 12), ('GAUSSIAN', c, (5 / 32) ** 2), ('MULTIPLICATIVE', c, c * c / 4),
        ('IMPULSE', 0.8 * c + 0.1, 0.8 * c * c + 0.1 - (0.8 * c + 0.1) ** 2),
        ('LAPLACIAN', c, 2 * (5 / 64) ** 2), ('POISSON', c, c / 25), ('RANDOM', 1, 4 / 12)]:
    out = np.float64(np.load(noise + '.npy')).reshape(-1, 3)
    assert np.all(abs(out.mean(0) - mean) < 5 * np.sqrt(variance / len(out))), noise
    assert_allclose(out.var(0), variance, rtol=0.05, err_msg=noise)
    assert abs(np.corrcoef(out.T)[0, 1]) < 0.02, noise
END
}

@test "add_noise.cl has the mean and variance of ImageMagick's +noise" {
    require convert
    flat_picture
    for noise in "${NOISES[@]}"; do
        for attenuate in 0.6 3; do
            tool add_noise in.png "ours.ppm" -s "noise=$noise" -s "attenuate=$attenuate" --depth 16
            tail -c $((6 * 256 * 256)) ours.ppm >"$noise-$attenuate.ours"
            convert in.png -seed 1 -attenuate "$attenuate" +noise "$noise" -depth 16 -endian MSB \
                "rgb:$noise-$attenuate.theirs"
        done
    done
    python_with_numpy <<'END'
from glob import glob
assert len(glob('*.ours')) == 14
for name in glob('*.ours'):
    ours, theirs = (np.fromfile(name[:-4] + side, '>u2').reshape(-1, 3) for side in ('ours', 'theirs'))
    assert np.all(abs(ours.mean(0) - theirs.mean(0)) < 7 * theirs.std(0) / 256 + 1), name
    assert_allclose(ours.var(0), theirs.var(0), rtol=0.1, err_msg=name)
END
}

@test "add_noise.cl keeps to its channels, and to its seed" {
    flat_picture
    tool add_noise in.png green.png -s channels=0,1,0,0 --seed 5
    tool add_noise in.png again.png -s channels=0,1,0,0 --seed 5
    tool add_noise in.png other.png -s channels=0,1,0,0 --seed 6
    assert_equal "$(pngprobe pixels green.png | cut -d, -f3,5 | sort -u)" 51,204
    assert_same_picture green.png again.png
    assert_different_picture green.png other.png
}

@test "resize.cl is a product of filter matrices, up and down" {
    random_picture 1 1
    for filter in NEAREST BILINEAR LANCZOS; do
        for size in 90x50 12x50 90x8 1x1; do
            tool resize in.npy "$filter-$size.npy" -s "filter=$filter" --size "$size"
        done
    done
    python_with_numpy <<'END'
def matrix(name, old, new):
    x = abs(np.arange(old) + 0.5 - (np.arange(new)[:, None] + 0.5) * old / new)
    if name == 'NEAREST': return np.eye(old)[(2 * np.arange(new) + 1) * old // (2 * new)]
    x /= max(old / new, 1)
    weights = np.maximum(1 - x, 0) if name == 'BILINEAR' else np.sinc(x) * np.sinc(x / 3) * (x < 3)
    return weights / weights.sum(1, keepdims=True)
for name in 'NEAREST', 'BILINEAR', 'LANCZOS':
    for w, h in (90, 50), (12, 50), (90, 8), (1, 1):
        expected = np.einsum('yj,jic,xi->yxc', matrix(name, 23, h), np.load('in.npy'), matrix(name, 37, w),
                             optimize=True)
        assert_allclose(np.load(f'{name}-{w}x{h}.npy'), expected, atol=1e-4, err_msg=f'{name} {w}x{h}')
END
}

@test "resize.cl is within 45 dB of ImageMagick's -resize" {
    require convert
    convert "$PHOTO" -crop 240x160+90+120 +repage PNG24:in.png
    for pair in NEAREST:Point BILINEAR:Triangle LANCZOS:Lanczos; do
        for size in 557x371 97x61 120x80 400x53; do
            echo "$pair $size"
            tool resize in.png ours.png -s "filter=${pair%:*}" --size "$size"
            convert in.png -filter "${pair#*:}" -resize "$size!" -depth 8 PNG24:theirs.png
            assert_psnr ours.png theirs.png 45
        done
    done
}

@test "resize.cl keeps a picture's shape, and hidden colours hidden" {
    tool resize "$PHOTO" small.png -w 150
    assert_size small.png 150x100
    python_with_numpy <<<"np.save('in.npy', np.float32([[[1, 0, 0, 1], [0, 1, 0, 0]]]))"
    tool resize in.npy out.raw --size 1x1 --alpha
    assert_floats out.raw '1 0 0 0.5' 1e-5
}

@test "the image tools pass --check" {
    require oclgrind
    random_picture 1 1
    tool tonemap in.npy out.png --check
    tool grayscale in.npy out.png --check
    tool add_noise in.npy out.png --check -s noise=POISSON
    tool resize in.npy out.png --check --size 50x9
}
