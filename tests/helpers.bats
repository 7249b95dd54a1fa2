#!/usr/bin/env bats
# The assertions of the other files: each passes what is right, and fails on what is wrong or missing.
load helpers
load processes
load live
load time
load expectations
load arguments

# Under `run`, a helper must return its failure: it cannot lean on `set -e`.
fails() {
    run "$@"
    [ "$status" -eq 1 ] || fail "status $status, expected 1, from: $*" "$output"
}

# after_run STATUS OUTPUT ASSERTION...: as if a command had ended so, with the same text on both streams.
after_run() {
    # shellcheck disable=SC2034 # the assertions read them
    local status=$1 output=$2 stderr=$2
    "${@:3}"
}

# mock_runcl 'FLOAT...' [STATUS=0 [MESSAGE]]: a runcl that writes these floats to the .raw file it is given.
mock_runcl() {
    require python3
    python3 -c 'import array, sys; array.array("f", map(float, sys.argv[1].split())).tofile(sys.stdout.buffer)' \
        "$1" >floats
    mkdir -p mocks
    cat >mocks/runcl <<END
#!/bin/sh
for word; do case \$word in *.raw) [ ! -s floats ] || cp floats "\$word" ;; esac; done
printf '${3:-}' >&2
exit ${2:-0}
END
    chmod +x mocks/runcl
    PATH=$PWD/mocks:$PATH
}

@test "assert_that does arithmetic" {
    assert_that "1 < 2"
    assert_that "(0.5 + .5 - 1) ^ 2 < 1e-10 && -3 <= -2.5E+0 && 7 % 4 != 2"
    assert_that "sqrt(9) == 3 || 1 > 2"
    assert_that "-2 ^ 2 == 4"
    fails assert_that "2 < 1"
    fails assert_that "1 < 2 && 3 < 2"
    fails assert_that "-5 ^ 2 < 0.01"
}

@test "assert_that fails on words, gaps, lists and results that are not finite" {
    local value
    for value in inf -inf nan -nan null true no.png '' '0 0' $'0\n0' 0,0 '0 / 0' '-1 / 0' 'log(-1)' -1e999; do
        fails assert_that "$value <= 0.06"
    done
    fails assert_that " - 1 < 0.06"
    fails assert_that "(1 +  - 1) ^ 2 < 0.06"
    fails assert_that "3 < 2 < 1"
    fails assert_that "1"
    fails assert_that "1 < 2" "2 < 1"
}

@test "assert_near compares every value, and knows no word but nan and inf" {
    assert_near '1, 2.05 nan -inf' '1 2 nan -inf' 0.1
    fails assert_near '1 2.2' '1 2' 0.1
    fails assert_near '1 1.8' '1 2' 0.1
    fails assert_near 1 '1 2'
    fails assert_near '' ''
    fails assert_near nan 0 1
    fails assert_near inf -inf 1
    fails assert_near null null
    fails assert_near 1 2 inf
    fails assert_near 1 2 nan
}

@test "assertions on text fail on other text, and when there is nothing to expect" {
    assert_equal a a
    fails assert_equal a b
    fails assert_equal '' ''
    fails assert_equal a a b
    assert_empty ''
    fails assert_empty a
    assert_contains 'a * c' a '*'
    fails assert_contains abc x a
    fails assert_contains abc '*'
    fails assert_contains abc ''
    fails assert_contains abc
}

@test "assertions on a command fail on another status or output" {
    if refute_output x 2>/dev/null; then fail "refute_output passed, though nothing has run"; fi
    after_run 2 abc assert_status 2
    fails after_run 2 abc assert_status 0
    local assertion
    for assertion in assert_output assert_stderr assert_output_matches; do
        after_run 0 abc "$assertion" b
        fails after_run 0 abc "$assertion" x
        fails after_run 0 abc "$assertion" ''
    done
    after_run 0 abc refute_output x y
    fails after_run 0 abc refute_output b x
    fails after_run 0 abc refute_output x b
}

@test "assertions on pictures fail on another picture, and on none" {
    runcl -q --size 4x2 "$CASES/unguarded.cl" flat.png
    runcl -q --size 4x2 "$YARDSTICK/gradient.cl" ramp.png
    runcl -q --size 2x2 "$CASES/unguarded.cl" narrow.png
    local picture
    assert_size flat.png 4x2
    assert_pixel flat.png 3,1 254,128,0 1
    assert_solid flat.png 255,128,0
    assert_mean flat.png 255,128,0 0
    assert_same_picture flat.png flat.png
    assert_different_picture flat.png ramp.png
    assert_psnr flat.png flat.png 60
    for picture in ramp.png none.png; do
        fails assert_pixel "$picture" 3,1 254,128,0 1
        fails assert_solid "$picture" 255,128,0
        fails assert_mean "$picture" 255,128,0 1
    done
    for picture in ramp.png narrow.png none.png; do
        fails assert_same_picture flat.png "$picture" 1
        fails assert_psnr flat.png "$picture" 60
    done
    for picture in narrow.png none.png; do fails assert_size "$picture" 4x2; done
    for picture in flat.png narrow.png none.png; do fails assert_different_picture flat.png "$picture"; done
    fails is_solid ramp.png 0,0,64
}

@test "assertions on floats fail on other values, on NaN and on too few" {
    mock_runcl '1 2 nan'
    assert_floats floats '2 nan' 0 1
    fails assert_floats floats '1 3' 0.5
    fails assert_floats floats '1 2 0' 1000
    fails assert_floats floats '1 2 nan 4'
    fails assert_floats none.raw 0
    shows '1 2' kernel
    fails shows '1 3' kernel
    mock_runcl '1 2' 1
    fails shows '1 2' kernel
}

@test "refuses wants the status, the message and no output" {
    mock_runcl '' 2 cause
    refuses cause kernel
    fails refuses other kernel
    mock_runcl '' 0 cause
    fails refuses cause kernel
    mock_runcl 1 2 cause
    fails refuses cause kernel
}

@test "assert_expectations fails on a wrong value, on NaN, on a warning and on no checks" {
    # A record is a line, a value, the expected value and a tolerance.
    mock_runcl '7 1.05 1 0.1  0 0 0 0'
    assert_expectations any.cl
    local records
    for records in '7 1 1 0  8 2 1 0.1' '7 nan 1 0.1' '7 1 nan 0.1' '7 2 1 inf' '0 0 0 0'; do
        mock_runcl "$records"
        fails assert_expectations any.cl
    done
    mock_runcl '7 1 1 0' 0 warning
    fails assert_expectations any.cl
}

@test "helpers for files and processes see what is there" {
    assert_files
    printf 'a\na\n' >.hidden
    assert_files .hidden
    fails assert_files
    fails assert_files .hidden other
    has_lines 2 a .hidden
    fails has_lines 3 a .hidden
    fails meter misspelt out.png
    has_processes 0
    start --watch "$LIVE/paint.cl" out.png
    await_colour 255,0,0
    fails has_processes 0
    stop
}

@test "a missing tool skips a test, but fails it under CI" {
    # shellcheck disable=SC2317 # require calls it
    skip() { echo "skipped: $1"; }
    CI='' run -0 require sh no-such-program
    assert_output "skipped: needs no-such-program"
    CI=1 fails require no-such-program sh
    CI=1 fails require_python no_such_module
    unset -f skip
}
