#!/usr/bin/env bats
# Whatever goes wrong, there is a message, no process or temporary file is left, and an older output survives.
load helpers
load processes

teardown() {
    end_own_processes
}

assert_nothing_lost() {
    assert_equal "$(cat out.png)" older
    assert_files out.png "$@"
    has_processes 0
}

@test "a wild write is exit 4, with a pointer to --check" {
    echo older >out.png
    run -4 runcl "$CASES/wild.cl" out.png
    assert_output --check
    assert_nothing_lost
}

@test "a write just past the padding is seen" {
    echo older >out.png
    echo 'kernel void render(int w, int h, global float *out) { out[3 * get_global_size(0) + 1] = 1; }' >past.cl
    run -4 runcl --size 30x20 past.cl out.png
    assert_output "past the end of 'out'" --check
    assert_nothing_lost past.cl
}

@test "an endless kernel times out" {
    echo older >out.png
    run -124 runcl "$CASES/endless.cl" out.png --timeout 1
    assert_output "timed out"
    assert_nothing_lost
}

has_temporary_file() {
    compgen -G '.runcl-*' >/dev/null
}

@test "Ctrl-C and kill end a render that has its output open" {
    echo older >out.png
    for ending in INT:130 TERM:143; do
        runcl --bands "$CASES/endless.cl" out.png 3>&- &
        eventually has_temporary_file
        kill "-${ending%:*}" $!
        await_status $!
        assert_status "${ending#*:}"
        assert_nothing_lost
    done
}

@test "after kill -9 the worker cleans up and goes" {
    echo older >out.png
    runcl --bands "$CASES/endless.cl" out.png 3>&- &
    eventually has_temporary_file
    kill -KILL $!
    eventually has_processes 0
    assert_nothing_lost
}

@test "an output that cannot be written is exit 5" {
    run -5 runcl --size 8x8 "$CASES/unguarded.cl" /dev/full
    assert_output /dev/full "No space"
    mkdir folder.png
    run -5 runcl "$CASES/unguarded.cl" folder.png
    # Before rendering, or this would never end.
    run -5 runcl "$CASES/endless.cl" absent/out.png
    assert_output absent/out.png folder
}

@test "a write that fails half way leaves the older output" {
    runcl --size 1x1 "$YARDSTICK/gradient.cl" out.png
    eventually has_processes 0
    echo older >out.png
    # shellcheck disable=SC2016 # the inner shell expands it
    run -5 bash -c 'ulimit -f 20000; runcl --size 2000x2000 --format raw "$0" out.png' "$YARDSTICK/gradient.cl"
    assert_nothing_lost
}

@test "an output that is the source or an include is refused" {
    cp "$CASES"/headers/{include.cl,tint.h} .
    ln -s include.cl link.png
    for output in include.cl link.png tint.h; do
        run -2 runcl --format png include.cl $output
        assert_output destroy
    done
    cmp include.cl "$CASES/headers/include.cl"
    cmp tint.h "$CASES/headers/tint.h"
}

@test "an output keeps its link and its permissions" {
    echo older >real.png
    chmod 640 real.png
    ln -s real.png link.png
    runcl --size 1x1 "$CASES/unguarded.cl" link.png
    [ -L link.png ]
    assert_solid real.png 255,128,0
    assert_equal "$(stat -c %a real.png)" 640
}

@test "a named pipe is written, not replaced" {
    mkfifo pipe
    cat pipe >out.png 3>&- &
    runcl --size 2x2 "$CASES/unguarded.cl" pipe
    wait $!
    [ -p pipe ]
    assert_solid out.png 255,128,0
}

@test "a descriptor of a deleted file is written in place, and standard error is refused" {
    exec 7>nameless
    rm nameless
    runcl --size 8x4 "$CASES/unguarded.cl" /dev/fd/7
    assert_files
    assert_solid /dev/fd/7 255,128,0
    run -5 runcl "$CASES/unguarded.cl" /dev/stderr
    assert_output "carries the messages"
}

@test "one signal ends a mean that waits for the reader of its pipe" {
    mkfifo pipe.raw
    runcl --size 512x512 --samples 2 "$CASES/unguarded.cl" pipe.raw 3>&- &
    exec 7<pipe.raw
    kill -TERM $!
    eventually has_processes 0
    await_status $!
    assert_status 143
}
