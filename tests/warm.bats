#!/usr/bin/env bats
# --keep-warm must be invisible, but for the time.
load helpers
load processes

SCALE=$ROOT/tests/kernels/scale.cl

teardown() {
    end_own_processes
}

warm() {
    runcl --keep-warm 120 --size 8x4 "$@"
}

@test "a worker stays, serves later runs, and goes with --keep-warm 0" {
    runcl --size 8x4 "$YARDSTICK/gradient.cl" cold.png
    eventually has_processes 0
    warm "$CASES/unguarded.cl" first.png
    worker=$(own_processes)
    [ -n "$worker" ]
    RUNCL_KEEP_WARM=120 runcl --size 8x4 "$YARDSTICK/gradient.cl" - | cat >warm.png
    cmp cold.png warm.png
    assert_equal "$(own_processes)" "$worker"
    assert_equal "$(stat -c %a "$XDG_RUNTIME_DIR/runcl" "$XDG_RUNTIME_DIR"/runcl/*.socket | xargs)" "700 600"
    runcl --keep-warm 0
    eventually has_processes 0
}

@test "it goes by itself when its time is up" {
    runcl --keep-warm 0.2 --size 1x1 "$CASES/unguarded.cl" out.png
    eventually has_processes 0
    run ! compgen -G "$XDG_RUNTIME_DIR/runcl/*.socket"
}

@test "each caller has its own folder, streams and umask" {
    warm "$CASES/unguarded.cl" out.png
    mkdir elsewhere
    cp "$CASES"/headers/{include.cl,tint.h} elsewhere
    (cd elsewhere && umask 077 && warm - out.png <include.cl)
    assert_solid elsewhere/out.png 0,255,0
    assert_equal "$(stat -c %a elsewhere/out.png)" 600
    has_processes 1
}

@test "messages and exit codes are those of a cold run" {
    for words in "$CASES/headers/typo.cl out.png" "$CASES/wild.cl out.png" "-q $CASES/levels.cl out.png" \
        "$CASES/endless.cl --timeout 0.3 out.png" "$CASES/unguarded.cl /dev/full"; do
        runcl --keep-warm 0
        # shellcheck disable=SC2086 # several words
        run runcl --size 64x4 $words
        cold="$status $output"
        warm "$CASES/unguarded.cl" out.png
        # shellcheck disable=SC2086
        run warm --size 64x4 $words
        assert_equal "$status $output" "$cold"
    done
}

@test "no state passes between jobs" {
    for _ in 1 2; do
        warm --buffer tally --pass 'count_up repeat=3' --kernel show_tally "$SCALE" out.png
        assert_solid out.png 3,3,3
    done
}

@test "other device settings get a worker of their own" {
    warm "$CASES/unguarded.cl" out.png
    mkdir vendors
    OCL_ICD_VENDORS=$PWD/vendors OCL_ICD_FILENAMES='' run -4 warm "$CASES/unguarded.cl" out.png
    run -4 warm -d nothing-like-it "$CASES/unguarded.cl" out.png
}

@test "parallel callers are all served" {
    warm "$SCALE" out.png
    callers=()
    for frame in 1 2 3 4 5 6; do
        warm --frame $frame "$SCALE" $frame.raw 3>&- &
        callers+=($!)
    done
    for frame in 1 2 3 4 5 6; do
        wait "${callers[frame - 1]}"
        assert_floats $frame.raw "$(awk "BEGIN { print $frame / 255 }")" 1e-6
    done
}

@test "a killed caller, a killed worker and a rebuilt runcl each cost one cold start" {
    warm "$CASES/unguarded.cl" out.png
    runcl --keep-warm 120 "$CASES/endless.cl" never.png 3>&- &
    eventually has_sent_request $!
    kill -KILL $!
    eventually has_processes 0

    warm "$CASES/unguarded.cl" out.png
    end_own_processes
    eventually has_processes 0
    warm "$CASES/unguarded.cl" after-stale-socket.png
    assert_solid after-stale-socket.png 255,128,0
    has_processes 1

    mkdir rebuilt
    cp "$RUNCL" rebuilt/runcl
    rebuilt/runcl --keep-warm 120 --size 1x1 "$CASES/unguarded.cl" out.png
    has_processes 2
}

@test "a runtime folder that others can enter is not used" {
    mkdir -m 755 "$XDG_RUNTIME_DIR/runcl"
    run -0 warm "$CASES/unguarded.cl" out.png
    eventually has_processes 0
}

@test "--shard auto takes the caller's rank, not that of the worker's first caller" {
    for rank in 0 1; do
        PMI_RANK=$rank PMI_SIZE=2 warm --frames 4 --shard auto "$SCALE" f%d.png
    done
    assert_equal "$(echo *.png)" "f0.png f1.png f2.png f3.png"
}
