#!/usr/bin/env bats
# The size of the picture, where one side is given.
load helpers

# sized PRAGMA OPTION...
sized() {
    { echo "#pragma runcl $1" && cat "$CASES/unguarded.cl"; } >sized.cl
    runcl sized.cl "${@:2}" out.png
}

@test "one side of --size keeps the proportions that the job would have had" {
    sized 'size 320x180' --size 2400x
    assert_size out.png 2400x1350
    sized 'size 320x180' --size x90
    assert_size out.png 160x90
    sized 'seed 0' --size 100x
    assert_size out.png 100x75
    sized 'height 64' --size X10
    assert_size out.png 100x10
    sized 'size 200x' --size x30
    assert_size out.png 40x30
    sized 'size 320x180' --size 160x -h 7
    assert_size out.png 160x7
}

@test "those may be an input's or a recipe's" {
    sized 'size 30x10' --embed
    runcl --replay out.png --size 90x again.png
    assert_size again.png 90x30
    runcl "$ROOT/tests/formats/identity.cl" -s picture=out.png --size x5 small.png
    assert_size small.png 15x5
}

@test "-w alone leaves a pragma's height, with a hint" {
    run -0 sized 'size 32x18' -w 240
    assert_size out.png 240x18
    assert_output "--size 240x"
    run -0 sized 'size 32x18' -w 240 -h 18
    refute_output note
}

@test "a side that is no number is refused" {
    for size in x 0x -3x 1000001x 2x3x; do
        run -2 sized 'seed 0' --size $size
        assert_output "--size" "'$size'"
    done
}

@test "a size that the format cannot hold is refused before the render" {
    run -5 runcl --size 65501x8 "$CASES/endless.cl" --timeout 20 out.jpg
    assert_output "65500 pixels a side"
    run -5 runcl --size 65501x8 --samples 2 --stddev sd.jpg "$CASES/endless.cl" --timeout 20 out.png
    assert_output sd.jpg
}

@test "a sweep warns if its small cells read a large input unaware" {
    runcl -q --size 1500x300 "$YARDSTICK/gradient.cl" photo.png
    echo 'kernel void render(float gain, global const float3 *photo, global float3 *out) {
        out[get_global_id(0)] = gain * photo[get_global_id(0)]; }' >gain.cl
    run -1 runcl --strict gain.cl -s photo=photo.png --sweep gain=1:1:3 sheet.png
    assert_output "the cells are 640x128" "'photo'" "--size 1500x300"
    run -0 runcl --strict gain.cl -s photo=photo.png --sweep gain=1:1:3 --size 1500x300 sheet.png
    run -0 runcl --strict "$EXAMPLES/blur.cl" -s photo=photo.png --sweep sigma=1:2:3 sheet.png
}
