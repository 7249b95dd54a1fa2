#!/usr/bin/env bats
# --tune. FAKECLOCK_QUICK decides which groups are quick, so no test depends on a real clock.
load helpers
load processes
load timing

setup() {
    timing_setup
    cat >chain.cl <<'END'
#pragma runcl size 128x64
#pragma runcl layout gray
#pragma runcl buffer a
#pragma runcl buffer b
#pragma runcl pass fill repeat=2 local=16x4 as=first
#pragma runcl pass line
#pragma runcl pass mirror
#define AT (get_global_id(1) * 128 + get_global_id(0))
kernel void fill(global float *a) { a[AT] += AT / 16384.f; }
kernel void line(global float *a) { a[get_global_id(0)] *= 0.5f; }
kernel void mirror(global const float *a, global float *b) { b[AT] = a[8191 - AT]; }
kernel void render(global const float *b, global float *out) { out[AT] = b[AT]; }
END
}

teardown() {
    end_own_processes
}

outcomes() {
    field '*[p["outcome"] for p in j["tune"]["passes"]]'
}

# result_of GROUP: what became of that candidate of the first step.
result_of() {
    field "*[c['result'] for c in j['tune']['passes'][0]['candidates'] if c['group'] == [$1]]"
}

@test "pasting the lines gives the groups that were measured, and the same picture" {
    runcl -q chain.cl before.raw
    FAKECLOCK_QUICK='fill=32x4 line=64 render=8x8' run_json fakeclock --tune chain.cl
    assert_equal "$(outcomes)" 'faster faster none_faster faster'
    assert_near "$(field 'j["tune"]["passes"][0]["ratio"]["median"]')" 0.25 1e-6
    best=$(field '[p["best"] for p in j["tune"]["passes"]]')
    assert_contains "$best" '[[32, 4], [64], ' ', [8, 8]]'
    field '*j["tune"]["lines"], sep="\n"' >pasted.cl
    assert_contains "$(cat pasted.cl)" '#pragma runcl pass fill repeat=2 as=first local=32x4' \
        '#pragma runcl pass mirror local=' '#pragma runcl local 8x8'

    grep -v 'runcl pass' chain.cl >>pasted.cl
    run_json runcl --bench pasted.cl
    assert_equal "$(field '[p["group"] for p in j["bench"][0]["passes"]]')" "$best"
    runcl -q pasted.cl after.raw
    cmp before.raw after.raw
}

@test "where all groups are as quick, nothing is recommended" {
    run fakeclock --tune chain.cl
    assert_status 0
    assert_output 'no other group is faster beyond the noise' 'There is nothing to change.'
    refute_output '#pragma'
}

@test "a pass from the command line gets an option, and --local must go" {
    FAKECLOCK_QUICK='line=64 render=8x8' run fakeclock --tune --pass 'line repeat=2' --local 32x2 chain.cl
    assert_output "--pass 'line repeat=2 local=64'" 'and leave out --local' 'pass mirror local=32x2'
}

@test "a required group, and a kernel that was written for one size, are left alone" {
    cat >fixed.cl <<'END'
#pragma runcl size 32x32
#pragma runcl layout gray
#pragma runcl buffer a
#pragma runcl pass required
#pragma runcl pass table
__attribute__((reqd_work_group_size(64, 1, 1))) kernel void required(global float *a) { a[get_global_id(0)] = 1; }
kernel void table(global float *a) {
    local float squares[64];
    if (get_local_id(0) < 64) squares[get_local_id(0)] = get_local_id(0) * get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    a[get_global_id(0)] += squares[63];
}
kernel void tile(global const float *a, global float *out) {
    int at = (get_group_id(1) * 16 + get_local_id(1)) * 32 + get_group_id(0) * 16 + get_local_id(0);
    out[at] = a[at];
}
END
    FAKECLOCK_QUICK='required=32 table=32 tile=32x32' run_json fakeclock --tune fixed.cl
    assert_equal "$(outcomes)" 'required one_size one_size'
    assert_equal "$(field 'j["tune"]["lines"]')" '[]'
}

@test "a kernel with a fixed local array gets only smaller groups" {
    cat >array.cl <<'END'
#pragma runcl size 128x64
#pragma runcl layout gray
#pragma runcl local 64
kernel void render(global float *out) {
    local float staged[64];
    staged[get_local_size(0) - 1 - get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = staged[get_local_size(0) - 1 - get_local_id(0)];
}
END
    FAKECLOCK_QUICK='render=128 render=16' run_json fakeclock --tune array.cl
    assert_equal "$(field 'max(c["group"] for c in j["tune"]["passes"][0]["candidates"]), *j["tune"]["lines"]')" \
        '[32] #pragma runcl local 16'
}

@test "a group that changes only a buffer, crashes, overruns or never ends is passed over" {
    cat >moody.cl <<'END'
#pragma runcl size 128x64
#pragma runcl layout gray
#pragma runcl local 8
#pragma runcl buffer notes
kernel void render(global int *notes, volatile global float *out) {
    size_t group = get_local_size(0), i = get_global_id(0);
    notes[i] = group == 64;
    out[i] = 1;
    if (group == 256) out[i * 100000000ul] = 1;
    if (group == 128) out[i + 100] = 1;
    while (group == 32) out[i] += 1;
}
END
    FAKECLOCK_QUICK='render=64 render=256 render=128 render=32 render=16' run_json fakeclock --tune moody.cl
    assert_equal "$(result_of 64) $(result_of 256) $(result_of 128) $(result_of 32)" 'differs fails fails fails'
    assert_equal "$(field '*j["tune"]["lines"]')" '#pragma runcl local 16'
}

@test "a group that changes what a pass after the mean draws is passed over" {
    cat >graded.cl <<'END'
#pragma runcl size 128x64
#pragma runcl layout gray
#pragma runcl pass grade after local=8
kernel void grade(global float *out) { out[get_global_id(0)] += get_local_size(0) == 64; }
kernel void render(global float *out) { out[get_global_id(0)] = 0.25f; }
END
    FAKECLOCK_QUICK='grade=64 grade=16' run_json fakeclock --tune --samples 2 graded.cl
    assert_equal "$(result_of 64) $(field '*j["tune"]["lines"]')" 'differs #pragma runcl pass grade after local=16'
}

@test "results that differ from run to run are said to, and other passes are still tuned" {
    # Real atomics may happen to fall in the same order each time.
    cat >varying.cl <<'END'
#pragma runcl size 128x64
#pragma runcl layout gray
#pragma runcl buffer steady
#pragma runcl pass line
kernel void line(global float *steady) { steady[get_global_id(0)] = 1; }
kernel void render(int launch, global const float *steady, global float *out) {
    out[get_global_id(0)] = steady[get_global_id(0)] + launch;
}
END
    FAKECLOCK_COUNT=render FAKECLOCK_QUICK='line=64 render=32' run_json fakeclock --tune -s launch=0 varying.cl
    assert_equal "$(outcomes)" 'faster varies'
    assert_equal "$(field '*j["tune"]["lines"]')" '#pragma runcl pass line local=64'
}
