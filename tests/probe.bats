#!/usr/bin/env bats
# --probe and TRACE().
load helpers
load time

TRACED=$ROOT/tests/kernels/look/traced.cl

@test "--probe prints the floats before any curve or clamp, and needs no output" {
    run -0 --separate-stderr meter solid -s level=6 -s tint=1,-0.125,1e10 --tonemap aces --alpha --probe 3,1
    assert_near "${output#pixel 3,1:}" "6 -0.75 6e10 6" 1e4
    assert_output "pixel 3,1: 6 -0.75 "
    assert_empty "$(ls)"
}

@test "it shows NaN, and the mean of samples" {
    run -0 --separate-stderr meter faulty --probe 1,1
    assert_equal "$output" "pixel 1,1: 1 nan 1"
    run -0 --separate-stderr meter sample --samples 4 --probe 0,0
    assert_equal "$output" "pixel 0,0: 1.5 1.5 0.1"
}

@test "TRACE tells that pixel's values alone, in order, with file and line" {
    run -0 --separate-stderr runcl "$TRACED" --probe 3,1 out.raw
    assert_equal "${output//${TRACED%/*}\//}" "traced.cl:9: (int2)(i % width, i / width) = 3, 1
traced.cl:10: step + sample = 0
traced.cl:10: step + sample = 1
traced.cl:11: -5000000000l = -5000000000
traced.cl:12: pixel.x > 1 = 1
twice.h:2: 2 * value = 1.5, -2, 0
pixel 3,1: 1.5 -2 0"
    run -0 runcl -q "$TRACED" plain.raw
    assert_empty "$output"
    cmp out.raw plain.raw
}

@test "it follows every sample of the frame, and the picture when it is flipped" {
    run -0 --separate-stderr runcl "$TRACED" --probe 3,1 --frame 2 --samples 2
    assert_equal "$(grep -o 'sample = .*' <<<"$output" | cut -d' ' -f3 | xargs)" "0 1 1 2"
    assert_output "pixel 3,1: 1.5 -2 4"
    run -0 --separate-stderr runcl "$TRACED" --probe 3,2 --size 4x4 --flip
    assert_output "i / width) = 3, 1" "pixel 3,2: 1.5 -2 0"
}

@test "with --json the probe is a member of the one object" {
    run -0 --separate-stderr runcl "$TRACED" --probe 3,1 --json
    assert_equal "${#lines[@]}" 1
    assert_output '"probe": {"x": 3, "y": 1, "value": [1.5, -2.0, 0.0], "trace": ["' 'pixel.x > 1 = 1"'
}

@test "TRACE works in a 2D range, evaluates once, and leaves printf alone" {
    cat >flat.cl <<'END'
#include <runcl/debug.h>
kernel void render(int width, global float4 *out) {
    int x = get_global_id(0), y = get_global_id(1), count = 0;
    if (x + y == 0) printf("own words\n");
    TRACE(10 * y + x + count++);
    out[y * width + x] = count;
}
END
    run -0 --separate-stderr runcl flat.cl --size 3x3 --probe 1,2
    assert_equal "$output" "flat.cl:5: 10 * y + x + count++ = 21
pixel 1,2: 1 1 1"
    assert_stderr "own words"
}

@test "a pixel outside the picture is refused" {
    run -2 meter solid --probe 4,0
    assert_output "4,0 is outside" "3,1"
    run -2 meter solid --probe 4
    run -2 meter solid --probe 0,0 -
}
