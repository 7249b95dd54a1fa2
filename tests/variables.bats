#!/usr/bin/env bats
# Variables of the program's own, which OpenCL C 2.0 allows.
load helpers
load processes

setup() {
    common_setup
    cat >counter.cl <<'END'
#pragma runcl size 1x1
#pragma runcl param step=1
int counter;
kernel void render(int step, global float3 *out) {
    out[0] = counter += step;
}
END
    # PoCL 3 wants this option for them, and PoCL 5 refuses it.
    runcl --describe counter.cl >/dev/null 2>&1 || echo '#pragma runcl cl-options -cl-std=CL2.0' >>counter.cl
}

teardown() {
    end_own_processes
}

# gives_or_refuses NUMBER OPTION...
gives_or_refuses() {
    run runcl -q "${@:2}" counter.cl out.raw
    if [ "$status" = 4 ]; then assert_output "keep it in a buffer"; else assert_floats out.raw "$1"; fi
}

@test "they start afresh in each run of a warm device, and in each cell of a sweep" {
    for _ in 1 2 3; do
        runcl -q --keep-warm 20 counter.cl out.raw
        assert_floats out.raw 1
    done
    runcl -q --sweep step=10:20:2 counter.cl sheet.raw
    assert_equal "$(floats sheet.raw | grep -xE '[1-9]0' | sort -u | xargs)" "10 20"
}

@test "they are state: a frame alone equals that of the sequence" {
    runcl -q --frames 4 counter.cl f%d.raw
    assert_floats f3.raw 4
    run -0 runcl --frame 3 counter.cl alone.raw
    assert_output "3 earlier frames are simulated" "its variables"
    cmp f3.raw alone.raw
}

@test "a static variable is state too, or is refused" {
    sed -i '/^int counter/d; s/out.0. =/static global int counter = 0; &/' counter.cl
    gives_or_refuses 4 --frame 3
}

@test "a checkpoint and several devices give the mean of one run" {
    runcl -q --samples 4 --checkpoint saved counter.cl out.raw
    runcl -q --samples 9 --checkpoint saved counter.cl out.raw
    assert_floats out.raw 5 1e-5
    run -0 runcl -q -d all --samples 9 counter.cl out.raw
    assert_output "only the best device"
    assert_floats out.raw 5 1e-5
}

@test "a pass shares them with the entry kernel, or is refused" {
    echo 'kernel void add(int frame) { counter += 5; }' >>counter.cl
    gives_or_refuses 6 --pass add
}

@test "constants, types, prototypes and a host's variables are no state" {
    cat >still.cl <<'END'
#define TABLE __constant
#ifndef __OPENCL_VERSION__
int host_counter;
#endif
typedef struct { int a; } Pair;
struct Tag { int a, b; };
enum Kind { ONE, TWO };
struct Later;
constant float weights[] = {1, 2};
TABLE float3 tint = (float3)(1, 0, 0);
const sampler_t nearest = CLK_FILTER_NEAREST;
struct __attribute__((packed)) Packed { char a; int b; };
static float half_of(float x);
static inline float half_of(float x) { return x / 2; }
kernel void render(global float3 *out) { out[get_global_id(0)] = tint * half_of(weights[1]); }
END
    run -0 runcl --describe --json still.cl
    assert_output '"stateful": false'
}
