#!/usr/bin/env bats
# PNG, EXR and YUV that the device makes. RUNCL_CODER=device makes any device do so, for any size.
load formats

CODED=$ROOT/tests/kernels/coded.cl

on_device() {
    RUNCL_CODER=device runcl -q "$@"
}

on_host() {
    RUNCL_CODER=host runcl -q "$@"
}

# The device's stream has its head in a chunk of its own.
is_from_device() {
    [ "$(LC_ALL=C grep -caP '\x00\x00\x00\x02IDAT' "$1")" -gt 0 ]
}

holds() {
    run -0 coderprops "$1"
    assert_output "cases hold"
}

@test "every size from 1x1 to 18x18 decodes to its pixels, with the right checksums" {
    holds sizes
}

@test "rows that end around a word, a match, a block or a strip" {
    holds edges
}

@test "noise, flat colour, one symbol, runs and tiles, in each layout and at a fitting size" {
    holds contents
}

@test "counts that need their codes' lengths limited" {
    holds depth
}

@test "seeded random pictures, whole and in bands" {
    holds random
}

@test "Oclgrind finds no stray access and no race in the coder" {
    require oclgrind
    run -0 oclgrind --build-options '-cl-opt-disable -DINLINE=static' \
        --data-races --uniform-writes --check-api coderprops few
    assert_equal "$output" "6 cases hold"
}

@test "a PNG has the pixels of the formula, in 8 and 16 bits, with alpha, in grey and flipped" {
    on_device --size 301x67 "$CODED" rgb.png
    on_device --size 301x67 --alpha --depth 16 "$CODED" deep.png
    on_device --size 301x67 --flip "$CODED" flipped.png
    on_device --size 256x3 --layout gray - gray.png <<<'kernel void render(global uchar *out) {
        out[get_global_id(0)] = get_global_id(0); }'
    for file in *.png; do is_from_device "$file"; done
    assert_equal "$(pngprobe format deep.png) $(pngprobe format gray.png)" "rgba16 gray8"
    assert_pixel deep.png 100,7 $((100 * 257)),$((7 * 257)),$((107 * 257)),$((248 * 257))
    python_with_numpy <<'END'
y, x = np.mgrid[:67, :301].astype(np.uint32)
noise = (x * np.uint32(73856093) ^ y * np.uint32(19349663)) * np.uint32(2654435761) >> 8
parts = [(200 + 0 * x, 60 + 0 * x, 30 + 0 * x), (x, y, x + y), [(x % 16 ^ y % 16) * 15] * 3,
         (noise, noise >> 8, noise >> 16)]
expected = np.choose((x * 4 // 301)[..., None], [np.dstack(part) for part in parts]) & 255
assert_array_equal(load('rgb.png'), expected)
assert_array_equal(load('flipped.png'), expected[::-1])
assert_array_equal(load('gray.png'), [range(256)] * 3)
END
}

@test "one picture has the same bytes cold, warm, in a sequence, in a stream, in bands and under --each" {
    local format words=(--size 1500x1100 "$CODED")
    for format in png exr; do
        on_device "${words[@]}" --frame 2 "alone.$format"
        on_device "${words[@]}" --frames 5 "f%d.$format"
        on_device "${words[@]}" --frame 2 --bands "bands.$format"
        on_device "${words[@]}" --frames 5 --format $format - | cmp - <(cat f?."$format")
        on_device "${words[@]}" --frame 1 --keep-warm 20 "warm.$format"
        on_device "${words[@]}" --frame 2 --keep-warm 0 "warm.$format"
        for other in f2 bands warm; do cmp "alone.$format" "$other.$format"; done
    done
    is_from_device alone.png
    mkdir in out
    cp f2.png in/a.png
    for height in 9 40 41; do on_host --size 1500x$height "$CODED" in/b$height.png; done
    on_device "$ROOT/tests/formats/identity.cl" --each picture=in 'out/{name}.png'
    cmp alone.png out/a.png
    for height in 9 40 41; do assert_same_picture in/b$height.png out/b$height.png; done
}

@test "the device and the size choose the coder, and --compression small stays on the host" {
    unset RUNCL_CODER
    runcl --size 1000x999 "$CODED" small.png
    runcl --size 1000x1000 "$CODED" large.png
    on_device --size 64x64 --compression small "$CODED" careful.png
    run -1 is_from_device small.png
    run -1 is_from_device careful.png
    if device_is_gpu; then is_from_device large.png; else run -1 is_from_device large.png; fi
}

@test "a pattern that repeats across the picture is found" {
    on_device --size 2048x256 - out.png <<<'kernel void render(int width, global uchar4 *out) {
        uint x = get_global_id(0), y = get_global_id(1), noise = (x % 50 * 7919 + y) * 2654435761u;
        out[y * width + x] = as_uchar4((noise ^ noise >> 15) * 2246822519u); }'
    assert_that "$(wc -c <out.png) < 1.5 * $(pngprobe rival out.png)"
}

@test "an EXR's rows match those above them, and its halves meet --expect" {
    echo 'kernel void render(int width, global float *out) {
        int i = get_global_id(0); vstore3(100 * sin((float3)(1, 2, 3) * (float)(i % width)), i, out); }' >rows.cl
    for depth in 8 16; do
        on_device --size 1500x64 --depth $depth rows.cl out.exr
        assert_that "$(wc -c <out.exr) < 1500 * 64 * 6 / 3"
        runcl --size 1500x64 rows.cl --expect out.exr --tolerance 0
    done
    sed -i 's/100 /100.2f /' rows.cl
    run -1 runcl --size 1500x64 rows.cl --expect out.exr
}

@test "NaNs are named by their place, and the tone's tag and the recipe are kept" {
    echo 'kernel void render(int w, int h, global float *out) {
        out[3 * get_global_id(0)] = get_global_id(0) == 1900 * w + 7 ? NAN : 0.5f; }' >nan.cl
    for words in out.png "--bands out.png" "--bands out.exr" "--frames 2 f%d.exr"; do
        # shellcheck disable=SC2086 # several words
        RUNCL_CODER=device run -0 runcl --size 2000x2000 nan.cl $words
        assert_output "with NaN" "7,1900"
        if [[ $words == *png ]]; then assert_output "written as 0"; else refute_output "written as 0"; fi
    done
    on_device --size 40x30 --tonemap srgb --embed "$CODED" first.png
    grep -qa sRGB first.png
    on_device --replay first.png again.png
    assert_same_picture first.png again.png
}

@test "a full disk leaves the older file, and ends a sequence with a message" {
    RUNCL_CODER=device run -5 runcl --size 600x400 --frames 20 --format png "$CODED" /dev/full
    assert_output "No space left"
    on_device --size 600x400 "$CODED" out.png
    cp out.png older.png
    RUNCL_CODER=device run -5 bash -c "trap '' XFSZ; ulimit -f 100; runcl --size 600x400 --frame 1 '$CODED' out.png"
    cmp out.png older.png
}

@test "an EXR keeps floats, and with --depth 16 has the nearest halves, from either coder" {
    require ffmpeg
    python_with_numpy <<'END'
random = np.random.default_rng(1)
source = (random.choice([-1, 1], (37, 65, 4)) * 2 ** random.uniform(-27, 17, (37, 65, 4))).astype(np.float32)
source[:16] = np.linspace(0, 1, 65, dtype=np.float32)[:, None]
source[20, :3] = [[0, np.inf, -np.inf, 1e30], [1 + 2**-11, 1 + 3 * 2**-11, 2**-25, 3 * 2**-25], [65519, 65520, 1, 1]]
np.save('source.npy', source)
END
    for coder in host device; do
        RUNCL_CODER=$coder copy_picture source.npy $coder-32.exr --alpha
        RUNCL_CODER=$coder copy_picture source.npy $coder-16.exr --alpha --depth 16
    done
    for file in *.exr; do ffmpeg -v error -i "$file" -f rawvideo -pix_fmt gbrapf32le "$file.bin"; done
    python_with_numpy <<'END'
source = np.load('source.npy')
halves = np.where(np.isinf(source), source, source.clip(-65504, 65504)).astype(np.float16)
for coder in 'host', 'device':
    for bits, expected in (32, source), (16, halves):
        planes = np.fromfile(f'{coder}-{bits}.exr.bin', np.float32).reshape(4, 37, 65)
        assert_array_equal(planes[[2, 0, 1, 3]].transpose(1, 2, 0), expected, f'{coder} {bits}')
END
}

@test "--depth 16 leaves the floats of --save and --stddev, and holds for a merge" {
    local words=(--size 64x8 --samples 4 "$ROOT/tests/kernels/scale.cl")
    for depth in 8 16; do
        on_device "${words[@]}" --depth $depth --stddev sd$depth.exr --save out=saved$depth.exr out$depth.exr
    done
    cmp sd8.exr sd16.exr
    cmp saved8.exr saved16.exr
    runcl "${words[@]}" --depth 16 --shard 0/1 --checkpoint part
    runcl --merge part merged.exr
    # In the header, a channel's name is followed by its type: 1 for halves, 2 for floats.
    for file in out16.exr merged.exr; do LC_ALL=C grep -qaP 'G\x00\x01\x00\x00\x00' $file; done
    LC_ALL=C grep -qaP 'G\x00\x02\x00\x00\x00' out8.exr
}

@test "the device's YUV is within a level of what ffmpeg makes of the same pixels" {
    require ffmpeg
    local convert=scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp
    on_host --size 128x64 --alpha "$CODED" in.png
    ffmpeg -v error -i in.png -vf $convert,format=yuva420p -f rawvideo expected.yuv
    printf '#!/bin/sh\ncat >frame.yuv\n' >"$BATS_TEST_TMPDIR/bin/ffmpeg"
    chmod +x "$BATS_TEST_TMPDIR/bin/ffmpeg"
    on_device --size 128x64 --alpha "$CODED" out.webm
    python_with_numpy <<'END'
ours, expected = (np.fromfile(name, np.uint8).astype(int) for name in ('frame.yuv', 'expected.yuv'))
assert_allclose(ours, expected, rtol=0, atol=1)
luma, chroma, alpha = np.split(ours - expected, [128 * 64, 192 * 64])
assert_allclose([luma.mean(), chroma.mean()], 0, atol=0.02)
assert_array_equal(ours[-alpha.size:], load('in.png')[..., 3].ravel())
END
}

@test "videos from the device's YUV have the sizes, tags and colours of the host's" {
    require ffmpeg ffprobe
    local entries=stream=width,height,pix_fmt,color_range,color_space,color_primaries,color_transfer,nb_read_frames
    echo 'kernel void render(int width, global float4 *out) {
        int x = get_global_id(0), y = get_global_id(1);
        out[y * width + x] = (float4)(x / 64.0f, y / 32.0f, 0.25f, 1 - x / 200.0f); }' >ramps.cl
    for words in "mp4 64x32" "mp4 65x33" "webm 65x33" "webm 65x33 --alpha" "gif 65x33"; do
        read -r format size alpha <<<"$words"
        for coder in host device; do
            "on_$coder" --size "$size" --frames 6 ${alpha:+"$alpha"} ramps.cl "$coder.$format"
            ffprobe -v error -count_frames -show_entries $entries "$coder.$format" >$coder.txt
            ffmpeg -v error -y -i "$coder.$format" -frames 1 -pix_fmt rgb24 $coder.png
        done
        diff host.txt device.txt
        assert_psnr host.png device.png 38
    done
}
