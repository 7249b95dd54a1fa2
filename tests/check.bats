#!/usr/bin/env bats
# --check, under Oclgrind.
load helpers
load time

setup() {
    common_setup
    require oclgrind
    cp "$ROOT"/tests/kernels/look/faults.{cl,h} .
}

check_mode() {
    runcl faults.cl --check --size 8x4 -s "mode=$1" "${@:2}"
}

@test "a sound kernel passes, at a small size unless one is given" {
    run -0 runcl faults.cl --check -s mode=0
    assert_output 32x24 Oclgrind
    run -0 check_mode 0 -q --local 32 out.png
    assert_empty "$output"
    assert_size out.png 8x4
    assert_solid out.png 128,128,128
}

@test "wild.cl is told its line, once" {
    run -1 runcl "$CASES/wild.cl" --check
    assert_output "cases/wild.cl:2:" "invalid write" "767 times" "first in work-item (1,0,0)" "100000000ul"
    assert_equal "$(grep -c 'wild.cl:2:' <<<"$output")" 1
}

@test "an overrun in a header has the header's path and line, whatever comes before the source" {
    run -1 check_mode 1 -D A=1 -D B=2 --fast-math
    assert_output "faults.h:2:" "invalid read of size 4" "in kernel render"
}

@test "races are found in global and local memory" {
    run -1 check_mode 2
    assert_output_matches "faults.cl:8:[0-9]+: error: write-write data race in global"
    run -1 check_mode 4
    assert_output_matches "faults.cl:10:[0-9]+: error: read-write data race in local"
}

@test "an unset variable is found" {
    run -1 --separate-stderr check_mode 3 --json
    assert_stderr "faults.cl:9:" "a branch depends on uninitialized value"
    assert_equal "$(member findings)" 1
}

@test "NaNs and pixels never written are faults" {
    run -1 check_mode 5
    assert_output "1 pixel with NaN" "the first at 2,1"
    run -1 check_mode 5 --samples 2
    assert_output "2 samples with NaN" "the first at 2,1"
    run -1 check_mode 6
    assert_output "1 pixel never written, the first at 3,1"
}

@test "findings outlive a run that never ends" {
    run -124 check_mode 7 --timeout 2
    assert_output "faults.cl:13:" "invalid write"
}

@test "after a crash of Oclgrind the check runs again, and unset floats show as NaN" {
    mkdir bin
    cat >bin/oclgrind <<END
#!/bin/sh
case "\$*" in *--uninitialized*) kill -SEGV \$\$ ;; esac
exec '$(command -v oclgrind)' "\$@"
END
    chmod +x bin/oclgrind
    echo 'kernel void render(global float4 *out) { float a[2]; out[get_global_id(0)] = a[1]; }' >unset.cl
    PATH=$PWD/bin:$PATH run -1 runcl unset.cl --check --size 4x2
    assert_output "checking again" "8 pixels with NaN"
}

@test "buffers, passes, inputs and samples raise no false alarm" {
    run -0 runcl "$STATE" --check --frames 2 --samples 2
    run -0 runcl "$VERSION1/scene.cl" --check
    run -0 runcl "$EXAMPLES/gradient.cl" --check --size 8x4
}

@test "a huge pass is checked at its ends" {
    cat >huge.cl <<'END'
#pragma runcl buffer dust count=1048576
#pragma runcl pass stir repeat=1000 over=dust
kernel void stir(global float *dust) { dust[get_global_id(0) + 1] = 1; }
kernel void render(global float4 *out) { out[get_global_id(0)] = 1; }
END
    run -1 runcl huge.cl --check --size 4x2
    assert_output "note: pass stir" "huge.cl:3:" "(1048575,0,0)"
}

@test "without Oclgrind it says what to install" {
    PATH=/nonexistent run -4 "$RUNCL" faults.cl --check
    assert_output "apt install oclgrind"
}

@test "memory ends with its last element, at any size" {
    cat >reach.cl <<'END'
kernel void render(int ahead, global const float *data, global float3 *out) {
    out[get_global_id(0)] = data[get_global_id(0) + ahead];
}
END
    run -0 runcl reach.cl --check --size 10x1 -s data=1,2,3,4,5,6,7,8,9,10 -s ahead=0
    for ahead in 1 200; do
        run -1 runcl reach.cl --check --size 10x1 -s data=1,2,3,4,5,6,7,8,9,10 -s ahead=$ahead
        assert_output "reach.cl:2:" "invalid read"
    done
}

@test "a kernel in whole groups is held to its bounds check" {
    cat >grouped.cl <<'END'
kernel void render(int width, int height, int slack, global float4 *out) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < width * height + slack) out[get_global_id(0)] = 1;
}
END
    run -0 runcl grouped.cl --check --size 5x3 --local 8 -s slack=0
    run -1 runcl grouped.cl --check --size 5x3 --local 8 -s slack=1
    assert_output "grouped.cl:3:" "invalid write"
}

@test "a photo of the picture's size shrinks with it" {
    cat >below.cl <<'END'
kernel void render(int width, int rows, global const float4 *photo, global float4 *out) {
    out[get_global_id(0)] = photo[get_global_id(0) + rows * width];
}
END
    for size in 20x15 1001x667; do
        runcl -q --size $size "$YARDSTICK/gradient.cl" photo.png
        run -1 runcl below.cl --check -s photo=photo.png -s rows=1
        assert_output "below.cl:2:" "invalid read"
        run -0 runcl below.cl --check --strict -s photo=photo.png -s rows=0 small.png
    done
    assert_output "'photo' is shrunk to 32x21" "--size 1001x667"
    assert_size small.png 32x21
    assert_pixel small.png 16,10 131,127,64 1 # the middle of each
}

@test "memory that cannot shrink with the picture is named" {
    cat >fixed.cl <<'END'
#pragma runcl size 100x100
#pragma runcl buffer heat count=10000
kernel void render(global const float *heat, global float4 *out) { out[get_global_id(0)] = heat[get_global_id(0) + 1]; }
END
    run -1 runcl fixed.cl --check --strict
    assert_output "'heat' is still as large as for 100x100" "--size 100x100"
}
