#!/usr/bin/env bats
# The smallest program, the command line, and the choice of device.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

@test "a gradient follows its formula at every pixel" {
    runcl --size 37x23 "$YARDSTICK/gradient.cl" out.png
    expected=$(awk 'BEGIN { for (y = 0; y < 23; y++) for (x = 0; x < 37; x++)
        print x "," y "," int(x / 37 * 255 + .5) "," int(y / 23 * 255 + .5) ",64" }')
    assert_equal "$(pngprobe pixels out.png)" "$expected"
}

@test "the default is 640x480, and one line names the device, the size and the time" {
    run --separate-stderr runcl "$YARDSTICK/gradient.cl" out.png
    assert_status 0
    assert_size out.png 640x480
    assert_empty "$output"
    [[ $stderr =~ ^runcl:\ out.png,\ 640x480,\ on\ [^$'\n']+,\ in\ [0-9.]+\ m?s$ ]]
    device_is_gpu || [ -n "${RUNCL_DEVICE:-}" ] || assert_stderr "no GPU"
}

@test "pngcheck accepts the output" {
    require pngcheck
    runcl --size 301x203 "$YARDSTICK/plasma.cl" out.png
    pngcheck out.png
}

@test "a kernel needs no bounds guard at any size or group size" {
    for size in 1x1 7x3 127x1 1x257 641x479; do
        runcl --size $size "$CASES/unguarded.cl" out.png
        assert_solid out.png 255,128,0
    done
    runcl --size 7x3 --local 96 "$CASES/unguarded.cl" out.png
    assert_solid out.png 255,128,0
}

@test "levels are clamped and rounded, and a NaN is named" {
    for transfer in map copy; do
        RUNCL_TRANSFER=$transfer run runcl --size 6x1 "$CASES/levels.cl" out.png
        assert_status 0
        assert_output "warning: 1 pixel with NaN" "5,0"
        assert_near "$(pngprobe pixels out.png | cut -d, -f3)" "0 128 255 255 255 0"
    done
}

@test "float3 output has its stride" {
    runcl --size 5x4 "$CASES/stride.cl" out.png
    assert_pixel out.png 0,0 255,255,0
    assert_pixel out.png 0,3 255,0,0
    assert_pixel out.png 4,0 0,255,0
    assert_pixel out.png 4,3 0,0,0
}

@test "conversion on the device gives the host's pixels, also in several pieces" {
    runcl --size 3000x2000 --depth 16 --flip "$YARDSTICK/gradient.cl" host.png
    RUNCL_TRANSFER=copy runcl --size 3000x2000 --depth 16 --flip "$YARDSTICK/gradient.cl" device.png
    assert_same_picture host.png device.png
    assert_pixel device.png 1500,0 32768,65502,16384
}

@test "options may follow the operands, in every spelling" {
    runcl "$CASES/unguarded.cl" -w8 out.png --height=3
    assert_size out.png 8x3
    runcl -w 2 -h 2 -- "$CASES/unguarded.cl" -odd.png
    assert_size ./-odd.png 2x2
}

@test "a bad number is refused by its value" {
    for words in "-w 12x" "-w 0" "-w -8" "-p -1" "--size 999999x999999" "--size 64" "--timeout abc" "--depth 12"; do
        # shellcheck disable=SC2086 # an option and its value
        run runcl $words "$CASES/unguarded.cl" out.png
        assert_status 2
        assert_output "'${words#* }'"
    done
    [ ! -e out.png ]
}

@test "usage mistakes say what to type" {
    run -2 runcl
    assert_output "input.cl output"
    run -2 runcl "$CASES/unguarded.cl"
    assert_output "no output file"
    run -2 runcl --widht 3 "$CASES/unguarded.cl" out.png
    assert_output "did you mean '--width'"
    run -2 runcl missing.cl out.png
    assert_output "missing.cl" "No such file"
    run -2 runcl "$CASES/unguarded.cl" out.xyz
    assert_output "xyz" "png"
    run -2 runcl --local 100000 "$CASES/unguarded.cl" out.png
    assert_output "--local at most"
}

@test "help and version" {
    run -0 runcl -H
    assert_output "Usage: runcl" "--fast-math" "--keep-warm"
    run -0 runcl -v
    assert_output_matches '^runcl [0-9]+\.[0-9]+'
    assert_output "build type" CFLAGS LDFLAGS
}

@test "source from standard input, picture to standard output" {
    runcl --size 3x2 - - <"$CASES/unguarded.cl" | cat >piped.png
    assert_solid piped.png 255,128,0
    runcl --size 3x2 <(cat "$CASES/unguarded.cl") /dev/stdout >redirected.png
    cmp piped.png redirected.png
}

@test "printf goes to standard output unless that carries something else" {
    cat >talk.cl <<'CL'
kernel void render(int width, int height, global float *out) {
    if (get_global_id(0) == 0) printf("width %d\n", width);
}
CL
    run --separate-stderr runcl -q --size 5x1 talk.cl out.png
    assert_equal "$output" "width 5"
    assert_solid out.png 0,0,0
    runcl -q --size 5x1 talk.cl - >piped.png 2>errors
    cmp out.png piped.png
    assert_equal "$(cat errors)" "width 5"
}

@test "--json is one object on standard output, also for a failure" {
    require_python
    runcl -q --json --profile --size 5x4 "$CASES/unguarded.cl" out.png >report.json
    runcl --json "$CASES/headers/typo.cl" out.png >failure.json || true
    "$PYTHON" -c '
import json
report, failure = (json.load(open(name)) for name in ("report.json", "failure.json"))
assert (report["status"], report["width"], report["height"]) == (0, 5, 4)
assert report["device"]["name"] and report["ms"]["total"] > 0
assert [(p["name"], p["launches"]) for p in report["passes"]] == [("render", 1)]
assert failure["status"] == 3 and "typo.cl" in failure["error"]'
}

@test "a device is chosen by index, kind, name, platform or RUNCL_DEVICE" {
    line=$(runcl --list | grep -m1 '(cpu,')
    [[ $line =~ device\ ([0-9]+):\ (.*)\ \(cpu, ]]
    index=${BASH_REMATCH[1]} name=${BASH_REMATCH[2]}
    platform=$(runcl --list | sed -n "/device $index:/q; s/^platform \([0-9]*\):.*/\1/p" | tail -1)
    unset RUNCL_DEVICE
    for choice in "-d$index" --device=cpu "--device=${name:2:9}" "-p$platform"; do
        run -0 runcl "$choice" --size 1x1 "$CASES/unguarded.cl" out.png
        assert_output "on $name, in"
    done
    RUNCL_DEVICE=nothing-like-it run -4 runcl "$CASES/unguarded.cl" out.png
    assert_output nothing-like-it "$name"
    RUNCL_DEVICE=nothing-like-it runcl -d cpu --size 1x1 "$CASES/unguarded.cl" out.png
}

@test "with no driver it says what to install" {
    mkdir vendors
    OCL_ICD_VENDORS=$PWD/vendors OCL_ICD_FILENAMES='' run -4 runcl "$CASES/unguarded.cl" out.png
    assert_output "install" pocl-opencl-icd
    refute_output 1001
}

@test "a sliced launch covers each pixel once" {
    cat >count.cl <<'CL'
kernel void line(int width, int height, global float *out) { out[get_global_id(0)] += 0.25f; }
kernel void plane(int width, int height, global float *out) { out[get_global_id(1) * width + get_global_id(0)] += 0.25f; }
kernel void whole(int width, int height, global float *out) {
    out[get_group_id(0) * get_local_size(0) + get_local_id(0)] += get_global_size(0) >= (size_t)width * height ? 0.25f : 1;
}
CL
    for kernel in line plane whole; do
        runcl --size 2003x1201 --layout gray --kernel $kernel count.cl out.png
        assert_mean out.png 64 0
    done
}

@test "a long render draws a progress bar on a terminal only" {
    require script
    script -qec "runcl --size 64x64 --budget 0.5 '$YARDSTICK/plasma.cl' out.png" typed >/dev/null
    grep -Eq '\[#*\.+\] +[0-9]+%' typed
    run -0 runcl --size 64x64 --budget 0.3 "$YARDSTICK/plasma.cl" out.png
    refute_output %
}
