#!/usr/bin/env bats
# One engine that is opened once and then takes values and inputs: tests/tools/engineplay.c has the commands.
# shellcheck disable=SC2154 # bats' `run` sets stderr
load helpers

setup() {
    common_setup
    require engineplay
    cat >sum.cl <<'END'
#pragma runcl size 2x1
#pragma runcl param step=1 range=0:100
#pragma runcl input weights=1,2
#pragma runcl buffer total count=2
#pragma runcl pass add over=total
kernel void add(global float *total, global const float *weights, float step) {
    total[get_global_id(0)] += step * weights[get_global_id(0)];
}
kernel void render(global float4 *out, global const float *total, int sample) {
    out[get_global_id(0)] = (float4)(total[get_global_id(0)], sample, 0, 1);
}
END
}

# play COMMAND...
play() {
    run --separate-stderr engineplay "${options[@]}" sum.cl unused.png < <(printf '%s\n' "$@")
}

options=()

@test "a buffer, an input and the output are given by name" {
    play 'render 2' 'read total' 'read weights' 'read out'
    assert_status 0
    assert_equal "${lines[0]}" '2x1 of 4 bytes: 3 6'
    assert_equal "${lines[1]}" '2x1 of 4 bytes: 1 2'
    assert_equal "${lines[2]}" '2x1 of 16 bytes: 3 0 0 1 6 0 0 1'
}

@test "the output of a sampled job is its mean" {
    options=(--samples 4)
    play 'render 0' 'read out'
    assert_status 0
    assert_contains "$output" '2x1 of 16 bytes: 1 1.5 0 '
}

@test "a new value takes effect from the next frame, and the buffers go on" {
    play 'render 1' 'number step 10' 'render 2' 'read total'
    assert_status 0
    assert_equal "$output" '2x1 of 4 bytes: 12 24'
}

@test "an earlier frame, and a restart, begin from empty buffers" {
    play 'render 3' 'number step 10' 'render 1' 'read total' 'number step 2' restart 'render 4' 'read total'
    assert_status 0
    assert_equal "${lines[0]}" '2x1 of 4 bytes: 20 40'
    assert_equal "${lines[1]}" '2x1 of 4 bytes: 10 20'
}

@test "a new input is read, and the job's own comes back with the next values" {
    echo '[100, 200]' >other.json
    play 'render 0' 'file weights other.json' 'render 1' 'read total' 'number step 1' 'render 2' 'read total'
    assert_status 0
    assert_equal "${lines[0]}" '2x1 of 4 bytes: 101 202'
    assert_equal "${lines[1]}" '2x1 of 4 bytes: 102 204'
}

@test "a value keeps to its range, and an unknown buffer gets a suggestion" {
    play 'number step 101' 'render 0'
    assert_status 2
    assert_contains "$stderr" 'the test: step: 101 is outside its range'
    run --separate-stderr runcl sum.cl --save totl=total.exr
    assert_status 2
    assert_contains "$stderr" "did you mean 'total'"
}

@test "a sweep reads its source once, so that may be a pipe" {
    run runcl --sweep step=1:3:3 --size 8x8 --set step=1 <(
        echo 'kernel void render(global float4 *out, float step) { out[get_global_id(0)] = step / 4; }'
    ) sheet.png
    assert_status 0
    runcl --sweep step=1:3:3 --size 8x8 --set step=1 - expected.png <<<'
        kernel void render(global float4 *out, float step) { out[get_global_id(0)] = step / 4; }'
    cmp sheet.png expected.png
}
