# For the tests of pipelines. A file sets $SOURCE to one of tests/kernels/pipelines/.
# shellcheck disable=SC2154 # bats' `run` sets output

export KERNELS=$ROOT/tests/kernels/pipelines

# render KERNEL WORD...
render() {
    runcl -q "$KERNELS/$SOURCE" --kernel "$@"
}

# assert_formula RAW 'R, G, B' [WxH=8x4]: each pixel is these awk expressions of x, y and its index i.
assert_formula() {
    local size=${3:-8x4}
    assert_near "$(floats "$1")" "$(awk -v OFMT=%.9g -v i=0 "BEGIN {
        for (y = 0; y < ${size#*x}; y++) for (x = 0; x < ${size%x*}; x++) { print $2; i++ } }")" \
        "${WITHIN:-0.001}"
}

# draws 'R, G, B' KERNEL [OPTION...]: it draws that formula at 8x4, with no warning.
draws() {
    run render "${@:2}" out.raw
    assert_status 0 && assert_empty "$output" && assert_formula out.raw "$1"
}

# refuses TEXT KERNEL [OPTION...]: exit status 2, with this text in the message, and no output.
refuses() {
    run render "${@:2}" refused.raw
    assert_status 2 && assert_output "$1" && [ ! -e refused.raw ]
}

# with_pragmas LINE...: writes own.cl, which is $SOURCE after these pragmas.
with_pragmas() {
    { printf '#pragma runcl %s\n' "$@" && cat "$KERNELS/$SOURCE"; } >own.cl
}

# assert_replays SOURCE [OPTION...]: its recipe alone gives the same PNG, which is not blank.
assert_replays() {
    runcl -q "$@" --depth 16 --embed embedded.png &&
        runcl -q --replay embedded.png replayed.png && assert_same_picture embedded.png replayed.png &&
        assert_that "$(pngprobe mean replayed.png | tr , '\n' | sort -gr | head -n 1) > 0"
}

# The colours of a contact sheet in the order in which they first appear, without paper and ink.
sheet_colours() {
    pngprobe pixels "$1" | cut -d, -f3-5 | grep -vxE '32,32,32|255,255,255' | awk '!seen[$0]++' | xargs
}
