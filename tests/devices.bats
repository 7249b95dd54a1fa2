#!/usr/bin/env bats
# Several devices on one job: two of PoCL's, beside any GPU.
load helpers
load processes
load two_devices

SCALE=$ROOT/tests/kernels/scale.cl

setup() {
    common_setup
    use_two_devices
}

teardown() {
    end_own_processes
}

@test "two devices share frames, and give the files of one" {
    mkdir one two
    runcl -d "${PAIR%,*}" --size 8x4 --frames 3:12 "$SCALE" one/f%02d.png
    run -0 runcl -d "$PAIR" --size 8x4 --frames 3:12 "$SCALE" two/f%02d.png
    assert_output "9 frames" " and "
    diff -r one two
    has_processes 0
}

@test "frames reach a stream in order" {
    runcl -d "${PAIR%,*}" --size 8x4 --frames 50 --format raw "$SCALE" - >one.raw
    runcl -d "$PAIR" --size 8x4 --frames 50 --format raw "$SCALE" - >two.raw
    cmp one.raw two.raw
}

@test "all devices together take each sample once" {
    runcl -d all --size 8x4 --samples 1001 --stddev deviation.raw "$SCALE" mean.raw
    # The numbers 0 to 1000: their mean, and the root of 1001 * 1002 / 12.
    assert_floats mean.raw 500 1e-4 1
    assert_floats deviation.raw 289.108111 1e-3 1
}

@test "state is right on every device" {
    runcl -d all --size 8x4 --frames 20 --buffer tally --pass count_up --kernel show_tally "$SCALE" f%d.png
    for frame in {0..19}; do assert_solid "f$frame.png" $((frame + 1)),$((frame + 1)),$((frame + 1)); done
    runcl -d "$PAIR" --size 8x4 --samples 101 --buffer tally --kernel own_tally "$SCALE" mean.raw
    assert_floats mean.raw 50 1e-4
}

@test "a device of another kind joins a long job" {
    device_is_gpu || skip "needs a GPU beside PoCL"
    run --separate-stderr -0 runcl -d all --json --size 8x4 --budget 15 "$SCALE" mean.raw
    refute_output '"samples": 0'
    assert_floats mean.raw 0.5 0.1 2
}

@test "--noise and --budget stop shared samples" {
    run --separate-stderr -0 runcl -d "$PAIR" --json --size 8x4 --noise 0.05 "$SCALE" out.raw
    [[ $output =~ \"noise\":\ ([0-9.e-]+) ]]
    assert_that "${BASH_REMATCH[1]} <= 0.05 && ${BASH_REMATCH[1]} > 0.02"
    runcl -d "$PAIR" --size 8x4 --budget 0.5 "$SCALE" out.raw
    assert_floats out.raw 0.5 0.2 2
}

# stop_second_worker SUPERVISOR: stops it as soon as it is there, long before it has done its share, and sets $second.
stop_second_worker() {
    local children=() deadline=$((SECONDS + 60))
    until [ ${#children[@]} -eq 2 ] || [ $SECONDS -gt $deadline ]; do read -ra children <"/proc/$1/task/$1/children" || true; done
    second=${children[1]}
    kill -STOP "$second"
}

@test "a killed device's work is finished by the other" {
    runcl -d "$PAIR" --size 8x4 --frames 200 "$SCALE" f%d.png 2>errors 3>&- &
    stop_second_worker $!
    kill -KILL "$second"
    wait $!
    assert_contains "$(cat errors)" "failed, and the others did its work" "200 frames"
    for frame in 0 99 100 150 199; do assert_equal "$(pngprobe pixel "f$frame.png" 0,0 | cut -d, -f1)" "$frame"; done
}

@test "a device that stands still is not waited for" {
    runcl -d "$PAIR" --size 8x4 --samples 4001 "$SCALE" mean.raw 3>&- &
    stop_second_worker $!
    wait $!
    assert_floats mean.raw 2000 1e-3 1
    has_processes 0
}

@test "a kernel that fails everywhere fails the job, once" {
    run -3 runcl -d "$PAIR" --frames 4 "$CASES/headers/typo.cl" f%d.png
    assert_equal "$(grep -c 'error:' <<<"$output")" 1
    run -4 runcl -d "$PAIR" --frames 4 "$CASES/wild.cl" f%d.png
    assert_files
}

@test "a signal ends a job that waits for the reader of its pipe" {
    mkfifo pipe.raw
    for work in --frames=4 --samples=4; do
        runcl -d "$PAIR" --size 512x512 $work "$SCALE" pipe.raw 3>&- &
        exec 7<pipe.raw
        kill -TERM $!
        eventually has_processes 0
        await_status $!
        assert_status 143
        exec 7<&-
    done
}

@test "a source that is edited during the job does not reach its later frames" {
    cp "$SCALE" film.cl
    set -o pipefail
    runcl -d "$PAIR" --size 128x128 --frames 40 --format raw film.cl - |
        { head -c 1 && echo '#include "missing.h"' >film.cl && cat; } >two.raw
    runcl -d "${PAIR%,*}" --size 128x128 --frames 40 --format raw "$SCALE" - | cmp - two.raw
}

@test "a source from a pipe, which only one device could read, is refused with the cure" {
    run -2 runcl -d "$PAIR" --frames 4 <(cat "$SCALE") f%d.png
    assert_output "standard input"
    runcl -d "$PAIR" --size 8x4 --frames 4 - f%d.png < <(cat "$SCALE")
}

@test "so is an input or a preset from a pipe, but standard input reaches every device whole" {
    echo 'kernel void render(global const uchar *data, int data_count, global float3 *out) { out[0] = data_count; }' >count.cl
    run -2 runcl -d "$PAIR" --size 1x1 --frames 4 count.cl -s data=<(echo 1234)' type=u8' f%d.raw
    assert_output "cannot each read a pipe"
    run -2 runcl -d "$PAIR" --size 1x1 --frames 4 count.cl --preset <(echo '{"data": [1]}') f%d.raw
    assert_output "cannot each read a pipe"
    { echo 1234 && sleep 0.3 && echo 5678; } | runcl -d "$PAIR" --size 1x1 --frames 4 count.cl -s 'data=- type=u8' f%d.raw
    for frame in 0 1 2 3; do assert_floats f$frame.raw 10; done
}
