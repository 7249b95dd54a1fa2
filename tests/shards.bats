#!/usr/bin/env bats
# --shard and --merge, alone and under real launchers.
load helpers
load processes

SCALE=$ROOT/tests/kernels/scale.cl

teardown() {
    end_own_processes
}

# shard I/N OPTION...
shard() {
    runcl --size 8x4 --samples 100 --checkpoint 'part{shard}' --shard "$@" "$SCALE"
}

# assert_as_one_process SAMPLES: merges the parts.
assert_as_one_process() {
    runcl --merge part? --stddev merged-deviation.raw merged.raw
    runcl --size 8x4 --samples "$1" --stddev deviation.raw "$SCALE" whole.raw
    assert_near "$(floats merged.raw)" "$(floats whole.raw)" "$(($1 / 10 + 1))e-6"
    assert_near "$(floats merged-deviation.raw)" "$(floats deviation.raw)" "$(($1 / 10 + 1))e-6"
    assert_floats merged.raw "$(awk "BEGIN { print ($1 - 1) / 2 }")" 0.01 1
}

@test "merged shards equal one process, and can be taken further" {
    for index in 0 1 2; do shard $index/3; done
    assert_as_one_process 100
    for index in 0 1 2; do
        run -0 shard $index/3 --samples 200
        assert_output resumed
    done
    assert_as_one_process 200
}

@test "more shards than samples" {
    for index in 0 1 2; do shard $index/3 --samples 2; done
    assert_as_one_process 2
}

@test "samples that carry state are right in a shard" {
    for index in 0 1; do shard $index/2 --buffer tally --kernel own_tally; done
    runcl --merge part0 part1 merged.raw
    assert_floats merged.raw 49.5 1e-4
}

@test "the merge keeps the shards' tone curve, unless it is given another" {
    for index in 0 1; do shard $index/2 --tonemap srgb --exposure -1 --frame 255; done
    runcl --merge part0 part1 kept.png
    runcl --merge --tonemap none --exposure 0 part0 part1 plain.png
    assert_equal "$(pngprobe pixel kept.png 0,0 | cut -d, -f1) $(pngprobe pixel plain.png 0,0 | cut -d, -f1)" "188 255"
}

@test "a missing, doubled, foreign or damaged part is named" {
    for index in 0 1 2; do shard $index/3; done
    run -2 runcl --merge part0 part2 out.png
    assert_output missing "shard 1/3"
    cp part1 copy
    run -2 runcl --merge part0 part1 copy part2 out.png
    assert_output twice part1 copy
    shard 1/3 --seed 9 --checkpoint other
    run -2 runcl --merge part0 other part2 out.png
    assert_output "other is foreign" seed
    truncate -s -1 copy
    run -2 runcl --merge part0 copy part2 out.png
    assert_output "copy is damaged"
    run -2 runcl --merge part0 part1 part2
    [ ! -e out.png ]
    runcl --merge part0 part1 part2 out.png
}

@test "shards split frames without overlap, and skip what they have done" {
    mkdir whole shards
    runcl --size 8x4 --frames 2:9 "$SCALE" whole/f%d.png
    frames() { runcl --size 8x4 --frames 2:9 --shard "$@" "$SCALE" shards/f%d.png; }
    frames 1/2
    assert_equal "$(cd shards && echo *)" "f3.png f5.png f7.png"
    frames 0/2
    diff -r -x '.*' whole shards
    rm shards/f4.png
    echo damaged >shards/f8.png
    run -0 frames 0/2
    assert_output "2 frames (2 more were done already)"
    diff -r -x '.*' whole shards
    run -0 frames 0/2 --seed 1
    assert_output "4 frames, on"
}

@test "auto reads Slurm's ranks and job arrays" {
    SLURM_PROCID=2 SLURM_NTASKS=3 shard auto
    SLURM_PROCID=0 SLURM_NTASKS=1 SLURM_ARRAY_TASK_ID=5 SLURM_ARRAY_TASK_MIN=4 SLURM_ARRAY_TASK_COUNT=3 shard auto
    run -2 runcl --merge part1 part2 out.png
    assert_output "missing: shard 0/3;"
    run -2 shard auto
    assert_output mpirun
    run -2 shard 3/3
}

@test "mpirun shares out samples" {
    require mpirun
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_oob_tcp_if_include=lo \
        mpirun --host localhost:3 --oversubscribe -n 3 \
        runcl --size 8x4 --samples 100 --shard auto --checkpoint 'part{shard}' "$SCALE" </dev/null
    assert_as_one_process 100
}

@test "GNU parallel runs a killed shard again, and it goes on where it was" {
    require parallel
    # Far more samples than it can take before its first checkpoint.
    runcl --size 8x4 --samples 2000000000 --checkpoint part1 --shard 1/2 "$SCALE" 3>&- &
    eventually test -e part1
    end_own_processes
    eventually has_processes 0
    run -2 runcl --merge part1 out.png
    assert_output_matches "part1 is unfinished, with ([0-9]+) samples"
    samples=$((2 * BASH_REMATCH[1] + 50))
    HOME=$PWD run -0 parallel --will-cite runcl --size 8x4 --samples $samples --shard {}/2 --checkpoint part{} "$SCALE" ::: 0 1
    assert_output resumed
    runcl --merge part0 part1 merged.raw
    assert_floats merged.raw "$(awk "BEGIN { printf \"%f\", ($samples - 1) / 2 }")" 0.1 1
}

@test "a shard run again with --stddev does not skip frames that have none" {
    runcl --size 8x4 --frames 4 --samples 2 --shard 0/2 "$SCALE" f%d.png
    runcl --size 8x4 --frames 4 --samples 2 --shard 0/2 --stddev sd%d.raw "$SCALE" f%d.png
    assert_equal "$(echo sd*)" "sd0.raw sd2.raw"
}

@test "auto takes the array's index in a script that srun did not start, and refuses what it cannot number" {
    export SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=4
    run -2 shard auto
    assert_output srun
    SLURM_STEP_ID=0 shard auto
    export SLURM_ARRAY_TASK_ID=14 SLURM_ARRAY_TASK_MIN=10 SLURM_ARRAY_TASK_COUNT=3
    SLURM_ARRAY_TASK_MAX=14 SLURM_ARRAY_TASK_STEP=2 shard auto
    assert_contains "$(head -2 part0)" '"shard":0,"shards":4'
    assert_contains "$(head -2 part2)" '"shard":2,"shards":3'
    SLURM_ARRAY_TASK_MAX=19 run -2 shard auto
    assert_output gaps
}

@test "a merge runs the passes after the mean, with no source at hand" {
    cp "$ROOT/tests/kernels/graded.cl" .
    for index in 0 1 2; do runcl -q graded.cl --samples 9 --shard $index/3 --checkpoint 'part{shard}'; done
    rm graded.cl
    assert_equal "$(head -1 part0)" 'runcl-checkpoint 2'
    run -0 runcl --merge part? --stddev deviation.raw merged.raw
    assert_output '9 samples'
    assert_floats merged.raw '16 0 8  16 1 8' 1e-5
    assert_floats deviation.raw 2.738613 1e-5

    runcl -q --merge part? -s gain=0.5 regraded.raw
    assert_floats regraded.raw '8 0 8' 1e-5
    run -2 runcl --merge part0 part1 short.raw
    assert_output 'missing: shard 2/3'
    run -2 runcl --merge part? --size 8x4 larger.raw
    assert_output 'cannot change --size'
    run -2 runcl --merge part? -s sample=3 other.raw
    assert_output "'sample' is none"
}

@test "checkpoints of version 2 still merge" {
    runcl -q --merge "$ROOT"/tests/fixtures/version2/part?.checkpoint merged.raw
    assert_floats merged.raw '2.25 0 3' 1e-6
}
