#!/usr/bin/env bats
# Drivers and settings that differ from those where the tests run.
load helpers
load drivers

@test "a GPU with OpenCL 1.1 ranks last, and the messages say why" {
    unset RUNCL_DEVICE
    for POCL_DEVICES in "pthread pthread" "cpu cpu"; do
        export POCL_DEVICES
        if [ "$(runcl --list | grep -c '(cpu')" -ge 2 ]; then break; fi
    done
    run -0 disguised DISGUISE_OLD_GPU=1 runcl --size 2x2 "$CASES/unguarded.cl" out.png
    assert_output "lacks OpenCL 1.2"
    assert_solid out.png 255,128,0
    run -0 disguised DISGUISE_OLD_GPU=1 runcl --list
    assert_output_matches '\(gpu[^[]*\[too old: runcl needs OpenCL 1.2\]'
    run -4 disguised DISGUISE_OLD_GPU=1 runcl -d gpu "$CASES/unguarded.cl" out.png
    assert_output "only OpenCL 1.1" "needs 1.2"
    run -0 disguised DISGUISE_OLD_GPU=1 runcl -d all --frames 4 --size 2x2 "$CASES/unguarded.cl" f%d.png
    refute_output failed
}

@test "other extensions, and the settings of AMD's and Mesa's compilers, have cache entries of their own" {
    use_private_cache
    render() { disguised "$@" runcl -q --json --size 2x2 "$CASES/unguarded.cl" out.png; }
    assert_contains "$(render)" '"cached": false'
    for setting in DISGUISE_EXTENSION=cl_khr_fp16 RUSTICL_FEATURES=fp64 AMD_OCL_BUILD_OPTIONS{,_APPEND}=-O0; do
        assert_contains "$(render "$setting")" '"cached": false'
        assert_contains "$(render "$setting")" '"cached": true'
    done
}

@test "--bands keeps a required work-group, without which ROCm stops at 256" {
    echo '__attribute__((reqd_work_group_size(512, 1, 1)))
        kernel void render(global float3 *out) { out[get_global_id(0)] = 1; }' >wide.cl
    run -0 launches runcl_band --bands --size 32x16 wide.cl out.png
    assert_equal "$output" "512 512 512"
    assert_solid out.png 255,255,255
}

@test "TRACE's records survive a line break after each printf, as ROCm adds" {
    cat >rocm.cl <<'END'
kernel void render(global float3 *out) {
    printf("\0362\037uv\037\n");
    printf("float2\037\n");
    printf(" %x\n", as_uint(0.5f));
    printf(" %x\n", as_uint(-2.0f));
    printf("\n");
    printf("my own\n");
}
END
    run -0 --separate-stderr runcl -q --size 1x1 --probe 0,0 rocm.cl
    assert_equal "${lines[0]}" "rocm.cl:2: uv = 0.5, -2"
    assert_stderr "my own"
}

@test "a relative XDG_CACHE_HOME is ignored" {
    mkdir home
    HOME=$PWD/home XDG_CACHE_HOME=relative runcl -q --size 1x1 "$CASES/unguarded.cl" out.png
    [ ! -e relative ]
    [ -n "$(ls home/.cache/runcl)" ]
}

@test "a cache folder that PoCL cannot write is named" {
    local pocl
    pocl=$(runcl --list | sed -n 's/^platform \([0-9]*\): Portable.*/\1/p')
    [ -n "$pocl" ] || skip_without PoCL
    export OCL_ICD_VENDORS=$BATS_TEST_TMPDIR/vendors
    mkdir "$OCL_ICD_VENDORS"
    cp /etc/OpenCL/vendors/pocl*.icd "$OCL_ICD_VENDORS"
    run -4 env -u RUNCL_DEVICE -u POCL_CACHE_DIR XDG_CACHE_HOME=/dev/null/cache runcl "$CASES/unguarded.cl" out.png
    assert_output /dev/null/cache/pocl XDG_CACHE_HOME
    refute_output "no OpenCL device"
    run -4 env -u RUNCL_DEVICE POCL_CACHE_DIR=/dev/null/pocl runcl "$CASES/unguarded.cl" out.png
    assert_output /dev/null/pocl POCL_CACHE_DIR
}

@test "private arrays of 64 KiB live across a barrier" {
    cat >stack.cl <<'END'
kernel void render(global float *out) {
    int i = get_global_id(0);
    float big[16384];
    for (int k = 0; k < 16384; k++) big[k] = i + k;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = big[i * 31 % 16384];
}
END
    runcl -q --size 32x32 --layout gray stack.cl out.raw
    assert_floats out.raw "$(seq 0 1023 | awk '{ print $1 + $1 * 31 % 16384 }')"
}

@test "more local memory than the device has is refused by name" {
    cat >tile.cl <<'END'
kernel void render(int width, global float3 *out) {
    local float tile[4000000];
    tile[get_local_id(0) * width] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[get_global_id(0)];
}
END
    run runcl --size 16x16 tile.cl out.png
    assert_that "$status >= 2 && $status <= 4" # NVIDIA notices it in the build, and PoCL 5 at the launch
    assert_output "local memory" "local arrays smaller"
}

@test "a constant array of float3 is right, or gets a warning on NVIDIA's driver" {
    cat >table.cl <<'END'
constant float3 table[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
kernel void render(global float3 *out) { out[get_global_id(0)] = table[get_global_id(0)]; }
END
    platform=$(runcl -q --json --size 3x1 table.cl out.raw 2>said | jq -r .device.platform)
    if [[ $platform == NVIDIA* ]]; then
        assert_contains "$(cat said)" 'table.cl:1:' 'make it float4'
    else
        assert_empty "$(cat said)"
        assert_floats out.raw '1 2 3 4 5 6 7 8 9'
    fi
}
