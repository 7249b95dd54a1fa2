# For the tests of --watch, --show and --serve. Load it after helpers and processes.

LIVE=$ROOT/tests/live
pid=
helpers=() # the ids of other programs that the test has started

# A gentle end first, at which a sanitized build looks for leaks.
teardown() {
    [ -z "$pid" ] || { kill -TERM "$pid" && timeout 20 tail --pid="$pid" -s 0.02 -f /dev/null; } 2>/dev/null || true
    end_own_processes
    [ ${#helpers[@]} -eq 0 ] || kill "${helpers[@]}"
    [ ! -f "$BATS_TEST_TMPDIR/err" ] || tail -n 20 "$BATS_TEST_TMPDIR/err"
}

# start WORD...: runs runcl in the background, as $pid, writing to the files $out and $err.
start() {
    out=$BATS_TEST_TMPDIR/out err=$BATS_TEST_TMPDIR/err
    : >"$out"
    : >"$err"
    runcl "$@" >"$out" 2>"$err" 3>&- &
    pid=$!
}

# Ends it as a user would, leaving no process.
stop() {
    kill -TERM "$pid"
    await_status "$pid"
    pid=
    assert_status 143
    has_processes 0
}

# paint RRGGBB: prints a source whose picture has that colour.
paint() {
    sed "s/#ff0000/#$1/" "$LIVE/paint.cl"
}

# await_colour R,G,B [PNG=out.png]
await_colour() {
    eventually is_solid "${2:-out.png}" "$1"
}

is_solid() {
    [ -f "$1" ] && assert_solid "$1" "$2" 2>/dev/null
}

# has_lines COUNT TEXT FILE: at least that many lines hold the text.
has_lines() {
    [ "$(grep -acF -- "$2" "$3")" -ge "$1" ]
}

await_error() {
    eventually has_lines 1 "$1" "$err"
}

worker_id() {
    own_processes | grep -vx "$pid"
}
