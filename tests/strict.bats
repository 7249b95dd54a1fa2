#!/usr/bin/env bats
# --strict, and the warnings that it turns into a failure.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load time

FAULTY=$ROOT/tests/kernels/faulty.cl

@test "a sound picture passes without a word" {
    run -0 runcl -q --strict --samples 2 "$FAULTY" out.png
    assert_empty "$output"
    assert_solid out.png 128,128,128
}

finds_each_fault() {
    local file
    for file in out.png out.exr; do
        run -1 runcl --strict -s value=nan "$FAULTY" $file
        assert_output "1 pixel with NaN" "the first at 1,2" "--strict"
        run -1 runcl --strict -s value=-inf --flip "$FAULTY" $file
        assert_output "1 pixel with infinity, the first at 1,0"
        [ -s $file ]
    done
    run -1 runcl --strict -s value=nan --probe 0,0 "$FAULTY"
    run -1 runcl --strict -s value=inf --bands "$FAULTY" out.png
    run -1 runcl --strict -s value=inf -s from=2 --frames 3 "$FAULTY" f%d.png
    run -1 runcl --strict -s value=inf --sweep from=0:1:2 "$FAULTY" out.png
    run -0 runcl -s value=nan "$FAULTY" out.png
}

@test "NaN and infinity fail, whatever the output does with them" {
    each_transfer finds_each_fault
}

@test "a picture that matches its reference fails for its dropped samples" {
    runcl -q "$FAULTY" reference.png
    run -0 runcl -s value=nan --samples 8 --expect reference.png "$FAULTY"
    run -1 --separate-stderr runcl -s value=nan --samples 8 --expect reference.png --strict --json "$FAULTY"
    assert_stderr "4 samples with NaN"
    assert_equal "$(member status) $(member dropped_samples)" "1 4"
}

@test "--expect warns of a NaN that looks like the reference's black" {
    runcl -q -s value=0 "$FAULTY" reference.png
    run -0 runcl -s value=nan --expect reference.png "$FAULTY"
    assert_output "warning: 1 pixel with NaN"
}

@test "dropped samples fail a merge, and a failed frame is not skipped the next time" {
    for shard in 0 1; do runcl -q -s value=nan --samples 4 --shard $shard/2 --checkpoint 'part{shard}' "$FAULTY"; done
    run -1 runcl --strict --merge part0 part1 out.png
    assert_output "2 samples with NaN"
    run -0 runcl -s value=nan -s from=2 --frames 3 --checkpoint list "$FAULTY" f%d.png
    run -1 runcl --strict -s value=nan -s from=2 --frames 3 --checkpoint list "$FAULTY" f%d.png
    run -1 runcl --strict -s value=nan -s from=2 --frames 3 --checkpoint list "$FAULTY" f%d.png
    assert_output "2 more were done already"
}

@test "a misspelt pragma is a warning, and other pragmas are none" {
    for word in RUNCL runcl: run_cl runlc; do
        { echo "#pragma $word size 2x2" && cat "$CASES/unguarded.cl"; } >main.cl
        run -1 runcl --strict --size 1x1 main.cl out.png
        assert_output "main.cl:1: '#pragma $word' is ignored"
    done
    printf '#pragma OPENCL FP_CONTRACT OFF\n#if 0\n#pragma RUNCL x\n#endif\n' | cat - "$CASES/unguarded.cl" >main.cl
    run -0 runcl --strict --size 1x1 main.cl out.png
}

@test "transparency that the format cannot hold is a warning" {
    echo 'kernel void render(global float4 *out) { out[get_global_id(0)] = 0.5f; }' >veil.cl
    run -1 runcl --strict --size 2x2 --alpha veil.cl out.jpg
    assert_output "out.jpg cannot hold the transparency"
    run -0 runcl --strict --size 2x2 --alpha veil.cl out.png
}

@test "a warning is printed once, however many requests bring it" {
    run -1 runcl --strict --shutter 1 --sweep value=0:1:4 "$FAULTY" out.png
    assert_equal "$(grep -c 'blurs nothing' <<<"$output")" 1
}
