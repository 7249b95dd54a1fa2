# What runcl writes, read back by other programs.
load formats

# Random floats from -0.2 to 1.2, in more rows than one band holds.
make_source() {
    python_with_numpy <<'END'
np.save('source.npy', np.random.default_rng(1).uniform(-0.2, 1.2, (203, 301, 4)).astype('f4'))
END
}

# The size of an output beside libpng's default for the same pixels: size_ratio KERNEL COMPRESSION.
size_ratio() {
    runcl -q "$YARDSTICK/$1.cl" --compression "$2" ours.png || return
    echo "$(stat -c %s ours.png) / $(stat -c %s "$1.png")"
}

@test "conversion follows its formula in every layout" {
    require codecprops
    codecprops convert
    codecprops tone
}

@test "encoders give the same bytes however the rows and threads are divided" {
    require codecprops
    codecprops encode
}

@test "8-bit PNG and PPM clamp and round to nearest" {
    make_source
    copy_picture source.npy fast.png
    copy_picture source.npy small.png --compression small
    copy_picture source.npy alpha.png --alpha
    copy_picture source.npy out.ppm --alpha
    python_with_numpy <<'END'
levels = (np.load('source.npy').clip(0, 1) * np.float32(255) + np.float32(0.5)).astype('u1')
for name in 'fast.png', 'small.png', 'out.ppm':
    assert_array_equal(load(name), levels[..., :3])
assert_array_equal(load('alpha.png'), levels)
END
}

@test "16-bit PNG and PPM keep 16 bits" {
    require convert
    make_source
    copy_picture source.npy out.png --depth 16 --alpha
    copy_picture source.npy out.ppm --depth 16
    convert out.png -endian LSB rgba:png.bin
    convert out.ppm -endian LSB rgb:ppm.bin
    python_with_numpy <<'END'
levels = (np.load('source.npy').clip(0, 1) * np.float32(65535) + np.float32(0.5)).astype('u2')
assert_array_equal(np.fromfile('png.bin', '<u2'), levels.ravel())
assert_array_equal(np.fromfile('ppm.bin', '<u2'), levels[..., :3].ravel())
END
}

@test "PNGs are well formed, and tagged sRGB only when tone-mapped" {
    require pngcheck
    local size
    for size in 1x1 3x700 20000x9; do
        runcl -q --size "$size" "$YARDSTICK/gradient.cl" plain.png
        run pngcheck -v plain.png
        assert_status 0
        refute_output sRGB
    done
    runcl -q --tonemap aces "$YARDSTICK/gradient.cl" toned.png
    run pngcheck -v toned.png
    assert_status 0
    assert_output sRGB
}

@test "fast PNGs are at most 1.5 times libpng's size, and small ones no larger" {
    require plain
    local kernel
    for kernel in gradient march; do
        plain 640 480 "$YARDSTICK/$kernel.cl" "$kernel.png"
        assert_that "$(size_ratio $kernel fast) <= 1.5"
        assert_that "$(size_ratio $kernel small) <= 1"
    done
}

@test "JPEG keeps colour at full resolution" {
    python_with_numpy <<'END'
np.save('stripes.npy', np.tile(np.array([[200, 40, 40], [40, 40, 200]], 'u1'), (150, 100, 1)))
END
    copy_picture stripes.npy out.jpg
    copy_picture stripes.npy small.JPEG --compression small
    python_with_numpy <<'END'
assert_allclose(load('out.jpg').astype(int), np.load('stripes.npy'), atol=6)
assert_array_equal(load('out.jpg'), load('small.JPEG'))
END
    assert_that "$(stat -c %s small.JPEG) < $(stat -c %s out.jpg)"
}

@test "a picture too wide for JPEG is refused" {
    run runcl --size 70000x1 "$YARDSTICK/gradient.cl" out.jpg
    [ "$status" -ne 0 ]
    assert_output 65500
    [ ! -e out.jpg ]
}

@test "npy, raw and PFM keep the floats" {
    make_source
    copy_picture source.npy out.npy --alpha
    copy_picture source.npy out.raw
    copy_picture source.npy out.pfm
    python_with_numpy <<'END'
source = np.load('source.npy')
assert np.load('out.npy').dtype == 'f4'
assert_array_equal(np.load('out.npy'), source)
assert open('out.raw', 'rb').read() == source[..., :3].tobytes()
assert open('out.pfm', 'rb').read() == b'PF\n301 203\n-1.0\n' + source[::-1, :, :3].tobytes()
END
}

@test "EXR keeps the floats, in a file and through a pipe" {
    require ffmpeg
    make_source
    copy_picture source.npy fast.exr --alpha
    copy_picture source.npy small.exr --alpha --compression small
    copy_picture source.npy - --alpha --format exr | cmp - fast.exr
    ffmpeg -v error -i fast.exr -f rawvideo -pix_fmt gbrapf32le fast.bin
    ffmpeg -v error -i small.exr -f rawvideo -pix_fmt gbrapf32le - | cmp - fast.bin
    python_with_numpy <<'END'
planes = np.load('source.npy').transpose(2, 0, 1)[[1, 2, 0, 3]]
assert_array_equal(np.fromfile('fast.bin', '<f4'), planes.ravel())
END
}

@test "every format reports a full disk" {
    local format
    for format in png jpg ppm pfm exr npy raw; do
        run runcl --format "$format" "$YARDSTICK/gradient.cl" /dev/full
        assert_status 5
        assert_output "No space left"
    done
}
