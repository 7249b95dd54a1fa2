# --quality, for JPEG and video.
load formats
load two_devices

setup() {
    common_setup
    PLASMA=(runcl -q --size 96x64 "$EXAMPLES/plasma.cl")
}

# assert_quality N JPEG...: each has the tables that Pillow uses for that quality.
assert_quality() {
    python_with_numpy <<END
Image.new('RGB', (8, 8)).save('reference.jpg', quality=$1)
for path in '${*:2}'.split():
    assert Image.open(path).quantization == Image.open('reference.jpg').quantization, path
END
}

@test "a JPEG has the quality that is asked for, and 95 by default" {
    local quality
    for quality in 1 40 100; do
        "${PLASMA[@]}" --quality $quality out.jpg
        assert_quality $quality out.jpg
    done
    "${PLASMA[@]}" out.jpg
    assert_quality 95 out.jpg
}

@test "the quality reaches sequences, bands, pipes, sweeps, merges and pragmas" {
    local shard sampled=(runcl -q --size 16x8 --samples 4 "$ROOT/tests/kernels/scale.cl")
    "${PLASMA[@]}" --quality 40 --frames 2 f%d.jpg
    "${PLASMA[@]}" --quality 40 --bands bands.jpg
    "${PLASMA[@]}" --quality 40 --frames 2 --format jpg - | cat >piped.jpg
    runcl -q --size 16x8 "$EXAMPLES/mandelbrot.cl" --sweep zoom=1:2:2 --quality 40 sweep.jpg
    for shard in 0 1; do "${sampled[@]}" --shard $shard/2 --checkpoint $shard.ckpt; done
    runcl -q --merge 0.ckpt 1.ckpt --quality 40 merged.jpg
    { echo '#pragma runcl quality 40' && cat "$EXAMPLES/plasma.cl"; } >pragma.cl
    runcl -q --size 16x8 pragma.cl pragma.jpg
    assert_quality 40 f0.jpg f1.jpg bands.jpg piped.jpg sweep.jpg merged.jpg pragma.jpg
}

@test "the quality reaches the frames and the mean of two devices" {
    use_two_devices
    "${PLASMA[@]}" -d "$PAIR" --quality 40 --frames 2 f%d.jpg
    "${PLASMA[@]}" -d "$PAIR" --quality 40 --frames 2 --format jpg - | cat >piped.jpg
    runcl -q -d "$PAIR" --size 16x8 --samples 4 "$ROOT/tests/kernels/scale.cl" --quality 40 mean.jpg
    assert_quality 40 f0.jpg f1.jpg piped.jpg mean.jpg
}

@test "a video of higher quality is larger and closer to its frames, and the default is 80" {
    require ffmpeg ffprobe
    local format quality
    "${PLASMA[@]}" --frame 3 true.png
    for format in mp4 webm; do
        local size=0 closeness=0
        for quality in 1 50 80 100; do
            "${PLASMA[@]}" --frames 6 --quality $quality $quality.$format
            ffmpeg -v error -y -i $quality.$format -sws_flags accurate_rnd+full_chroma_int -start_number 0 f%d.png
            assert_that "$(stat -c %s $quality.$format) > $size && $(psnr f3.png true.png) > $closeness"
            size=$(stat -c %s $quality.$format) closeness=$(psnr f3.png true.png)
        done
        "${PLASMA[@]}" --frames 6 default.$format
        assert_equal "$(ffmpeg -v error -i default.$format -f md5 -)" "$(ffmpeg -v error -i 80.$format -f md5 -)"
    done
    # Few players take the profile that x264 uses for a lossless video.
    assert_equal "$(ffprobe -v error -show_entries stream=profile -of csv=p=0 100.mp4)" High
}

@test "the quality of a GIF is its share of 256 colours" {
    require ffmpeg
    local quality
    for quality in 1 25 100; do "${PLASMA[@]}" --frames 3 --quality $quality $quality.gif; done
    "${PLASMA[@]}" --frames 3 default.gif
    cmp 100.gif default.gif
    python_with_numpy <<'END'
for quality, most in (1, 4), (25, 64), (100, 256):
    colors = len(Image.open(f'{quality}.gif').convert('RGB').getcolors())
    assert most * 0.7 < colors <= most, (quality, colors)
END
}

@test "a quality that is out of range or has no use is refused" {
    run -2 "${PLASMA[@]}" --quality 0 out.jpg
    assert_output --quality 100
    run -2 "${PLASMA[@]}" --quality 50 out.png
    assert_output "--quality: no output is a JPEG or a video"
    assert_empty "$(ls)"
}
