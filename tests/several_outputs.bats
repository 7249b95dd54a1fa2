# Several outputs of one render.
load formats
load two_devices

setup() {
    common_setup
    PLASMA=(runcl -q --size 64x48 "$EXAMPLES/plasma.cl")
}

# assert_as_alone 'OUTPUT...' COMMAND...: one run with all the outputs gives the files of one run for each.
assert_as_alone() {
    local outputs output
    read -ra outputs <<<"$1"
    rm -rf together alone
    mkdir together alone
    "${@:2}" "${outputs[@]/#/together/}"
    for output in "${outputs[@]}"; do "${@:2}" "alone/$output"; done
    assert_that "$(find together -type f | wc -l) >= ${#outputs[@]}"
    diff -r together alone
}

@test "each still is what it would be alone" {
    assert_as_alone 'a.png a.jpg a.ppm a.pfm a.exr a.npy a.raw' "${PLASMA[@]}"
    assert_as_alone 'a.exr a.png a.jpg' "${PLASMA[@]}" --tonemap aces --exposure 1 --samples 3
    assert_as_alone 'a.png a.ppm a.pfm' "${PLASMA[@]}" --depth 16
}

@test "each still is what it would be alone when the device converts the pixels" {
    RUNCL_TRANSFER=copy assert_as_alone 'a.png a.exr a.jpg' "${PLASMA[@]}" --tonemap aces
    RUNCL_TRANSFER=copy assert_as_alone 'f%d.png f%d.pfm' "${PLASMA[@]}" --frames 5
}

@test "each film is what it would be alone" {
    require ffmpeg
    assert_as_alone 'a.mp4 a.gif f%03d.png g%d.exr' "${PLASMA[@]}" --frames 2:9
    assert_as_alone 'f%d.jpg a.mp4' "${PLASMA[@]}" --frames 4 --quality 30
    assert_as_alone 'a.png a.gif' "${PLASMA[@]}"
    "${PLASMA[@]}" --frames 4 a.gif a.webm
    "${PLASMA[@]}" --frames 4 b.webm
    # Each WebM has a random number of its own.
    assert_equal "$(ffmpeg -v error -i a.webm -f md5 -)" "$(ffmpeg -v error -i b.webm -f md5 -)"
}

@test "a simulation advances once a frame for all outputs" {
    assert_as_alone 'f%d.png g%d.npy' runcl -q --size 32x32 --frames 3 "$EXAMPLES/reaction_diffusion.cl"
}

@test "the kernel runs once a frame" {
    require ffmpeg
    cat >loud.cl <<'END'
kernel void render(int frame, global float *out) {
    if (get_global_id(0) + get_global_id(1) == 0) printf("frame %d\n", frame);
    out[get_global_id(1) * 16 + get_global_id(0)] = 0.5f;
}
END
    run -0 runcl -q --size 16x16 --frames 3 loud.cl a.mp4 a.gif f%d.png
    assert_equal "$(xargs <<<"$output")" "frame 0 frame 1 frame 2"
    run -0 runcl -q --size 16x16 loud.cl a.png a.jpg a.exr
    assert_equal "$output" "frame 0"
}

@test "each output of --bands is what it would be alone" {
    local several_bands=(runcl -q --size 2001x1203 --bands "$YARDSTICK/gradient.cl")
    assert_as_alone 'a.png a.jpg a.npy' "${several_bands[@]}"
    assert_as_alone 'f%d.png f%d.ppm' "${several_bands[@]}" --frames 2
}

@test "the first output may be a pipe" {
    "${PLASMA[@]}" - a.jpg | cat >piped.png
    "${PLASMA[@]}" alone.png alone.jpg
    cmp piped.png alone.png
    cmp a.jpg alone.jpg
}

@test "a video input gives its length to all outputs" {
    require ffmpeg ffprobe
    "${PLASMA[@]}" --frames 3 in.mp4
    assert_as_alone 'a.gif f%d.png' runcl -q "$ROOT/tests/formats/identity.cl" -s picture=in.mp4
    assert_equal "$(cd together && echo *)" "a.gif f0.png f1.png f2.png"
}

@test "a failure leaves every older file" {
    require ffmpeg
    echo older | tee a.png a.jpg a.mp4 >a.gif
    echo 'kernel void render(global float *out) { mistake; }' >broken.cl
    run ! runcl broken.cl a.png a.jpg
    run -5 "${PLASMA[@]}" a.png missing/a.jpg
    run -5 "${PLASMA[@]}" --frames 4 a.mp4 a.gif missing/f%d.png
    mkdir f2.png
    run -5 "${PLASMA[@]}" --frames 40 a.mp4 f%d.png a.gif
    assert_output f2.png
    assert_equal "$(cat a.png a.jpg a.mp4 a.gif | xargs)" "older older older older"
    assert_empty "$(find . -name '.runcl*')"
}

@test "the first output is replaced only once the others are written" {
    require ffmpeg
    echo older | tee a.png >a.mp4
    ln -s /dev/full full.jpg
    ln -s /dev/full full.gif
    run -5 "${PLASMA[@]}" a.png full.jpg
    run -5 "${PLASMA[@]}" --frames 2 a.mp4 full.gif
    assert_equal "$(cat a.png a.mp4 | xargs)" "older older"
}

@test "outputs that cannot go together are refused by name" {
    refuse() {
        run -2 "${PLASMA[@]}" "${@:2}"
        assert_output "$1"
        assert_empty "$(ls -A)"
    }
    refuse "a.png would be written twice" a.png ./a.png
    refuse "'-' is one file too many" a.png -
    refuse "f10.png would be written twice" --frames 12 f%d.png f%02d.png
    refuse "a.png can hold one of the 3 frames" --frames 3 a.mp4 a.png
    refuse "a.xyz: unknown format" a.png a.xyz
    refuse "a.jpg: jpg has 8 bits only" --depth 16 a.png a.jpg
    refuse "a.jpg: only a PNG can hold the source" --embed a.png a.jpg
    refuse "a.mp4: --bands writes still pictures only" --bands a.png a.mp4
    refuse "--sweep" --sweep scale=1:2:2 a.png a.jpg
    refuse "--shard" --frames 4 --shard 0/2 f%d.png f%d.jpg
    refuse "--checkpoint" --frames 4 --checkpoint done.txt f%d.png f%d.jpg
    refuse "'a.jpg' is one file too many" --format png a.png a.jpg
}

@test "no output may replace an input" {
    "${PLASMA[@]}" in.png
    run -2 copy_picture in.png out.png in.png
    assert_output "in.png is read by this command"
}

@test "two devices write all numbered outputs" {
    use_two_devices
    assert_as_alone 'f%d.png f%d.jpg' "${PLASMA[@]}" -d "$PAIR" --frames 4
}
