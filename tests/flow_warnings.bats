#!/usr/bin/env bats
# The warnings about passes that nothing reads, and pixels that were never written.
load helpers
load pipelines
load processes

export SOURCE=flow.cl
WHOLE=(-s first=0 -s end=0)
LARGE=(--size 256x128)

teardown() {
    end_own_processes
}

# warns TEXT KERNEL [OPTION...]: it still writes its picture.
warns() {
    rm -f out.raw
    run render "${@:2}" out.raw
    assert_status 0 && assert_output warning "$1" && [ -s out.raw ]
}

is_silent() {
    run render "$@" out.raw
    assert_status 0 && assert_empty "$output"
}

# --- Unread passes ---

@test "a pass whose buffer nothing reads gets a warning, which --strict makes a failure" {
    warns "nothing reads what pass red writes to 'a'" only_green --buffer a --pass 'red out=a'
    assert_formula out.raw '0, i % 2, 0'
    run -1 render only_green --buffer a --pass 'red out=a' --strict strict.raw
    assert_output "nothing reads what pass red writes to 'a'"
    warns 'pass idle writes no memory' red --buffer src --pass idle
}

@test "the warning names each pass of a dead chain, by its label" {
    warns "pass first writes to 'a'" red --buffer a --buffer b --pass 'red as=first out=a' --pass 'copy src=a out=b'
    assert_output "pass copy writes to 'b'"
    warns "pass red_2 writes to 'b'" copy --buffer a --buffer b --pass 'red out=a' --pass 'red out=b' -s src=a
    refute_output "'a'"
    warns "pass copy writes to 'a'" red --buffer a --pass 'copy src=a_prev out=a'
    warns "pass copy writes to 'a'" red --buffer a --pass 'copy after src=out out=a'
}

@test "a pass is read through a chain, in the next frame, by --save, or if it prints" {
    draws '1, 0, 0' copy --buffer a --buffer b --pass 'red out=a' --pass 'copy src=a out=b' -s src=b --strict
    draws '1, 0, 0' copy --buffer a --buffer b --pass 'copy src=a out=b' --pass 'red out=a' -s src=b --frame 1 --strict
    draws '1, 0, 0' red --buffer a --pass 'red out=a' --save a=a.npy --strict
    render red --buffer a --pass 'red out=a' --expect a=a.npy --strict
    draws '1, 0, 0' red --buffer a --pass 'red out=a repeat=0' --strict
    run -0 render red --buffer a --pass 'talking out=a' --strict out.raw
    assert_equal "$output" hello
}

@test "a pass that the entry kernel overwrites gets a warning" {
    warns "since kernel stripes overwrites 'out'" stripes "${WHOLE[@]}" --pass red
    assert_formula out.raw 'i % 2, i % 2, i % 2'
    warns "since kernel stripes_image overwrites 'out'" stripes_image "${WHOLE[@]}" --pass red
    warns "since kernel stripes overwrites 'out'" stripes "${WHOLE[@]}" --pass red "${LARGE[@]}"
}

@test "a pass that shows through the entry kernel gets none" {
    draws 'i == 4 ? 1 : i % 2, i % 2, i % 2' stripes -s first=4 -s end=5 --pass red --strict
    draws '1 + i % 2, i % 2, i % 2' adding --pass red --strict
    draws '1, i % 2, 0' only_green --pass red --strict
}

# --- Unwritten pixels ---

@test "an unwritten pixel is named, in pointers and images" {
    local kernel
    for kernel in stripes stripes_image stripes_bytes; do
        warns "never written by kernel $kernel, such as 3,1," "$kernel" -s first=11 -s end=13
        assert_formula out.raw 'v = i == 11 ? 0 : i % 2, v, v'
        draws 'i % 2, i % 2, i % 2' "$kernel" "${WHOLE[@]}" --strict
    done
    run -1 render stripes -s first=11 -s end=13 --strict strict.raw
    assert_output 'such as 3,1,'
}

@test "its place is that in the picture, under --flip and --aa" {
    warns 'such as 3,2,' stripes -s first=11 -s end=12 --flip
    warns 'such as 5,1,' stripes -s first=59 -s end=60 --aa 2
    warns 'such as 5,2,' stripes -s first=59 -s end=60 --aa 2 --flip
    warns 'such as 1,0,' stripes -s first=32513 -s end=32514 "${LARGE[@]}" --flip
}

@test "a large picture is searched in its last rows, and everywhere under --strict" {
    warns 'such as 1,127,' stripes -s first=32513 -s end=32514 "${LARGE[@]}"
    warns 'such as 1,127,' stripes_image -s first=32513 -s end=32514 "${LARGE[@]}"
    warns 'such as 1,112,' stripes -s first=28673 -s end=28674 "${LARGE[@]}" --over width,height
    warns 'such as 1,112,' stripes_image -s first=28673 -s end=28674 "${LARGE[@]}" --over width,height
    is_silent stripes -s first=257 -s end=258 "${LARGE[@]}"
    run -1 render stripes -s first=257 -s end=258 "${LARGE[@]}" --strict strict.raw
    assert_output 'such as 1,1,'
}

@test "the cure fits the cause" {
    warns '--local 16x16' tile --size 40x24 --local 8x8
    warns '--local 16x16' tile "${LARGE[@]}" --local 8x8
    is_silent tile --size 40x24 --local 16x16 --strict
    assert_formula out.raw '1, 1, 1' 40x24
    warns 'such as 0,3, and stay black; check that --over covers' red --over 3*width
    warns 'check that --over covers' red --over 0
    warns 'check that --over covers' red --over 0 "${LARGE[@]}"
    warns 'check that --over covers' stripes_image "${WHOLE[@]}" --over 0,0 "${LARGE[@]}"
}

@test "black pixels get no warning" {
    draws '0, 0, 0' copy --buffer src --strict
    draws '0, i % 2, 0' only_green --strict
    is_silent copy --buffer src "${LARGE[@]}"
    is_silent rolled "${LARGE[@]}"
    is_silent stripes_image "${WHOLE[@]}" "${LARGE[@]}" --aa 2 --flip
    is_silent stripes "${WHOLE[@]}" "${LARGE[@]}" --bands
}

@test "a kernel that adds, counts or prints does not run twice" {
    draws 'i % 2, i % 2, i % 2' adding --strict
    draws 'i % 2, i % 2, i % 2' counting --buffer state --strict
    draws 'i % 2 * 2, i % 2 * 2, i % 2 * 2' counting --buffer state --samples 3 --strict
    run -0 render talking --strict out.raw
    assert_equal "$output" hello
}

@test "the search never changes a picture" {
    local options
    for options in noisy 'noisy --samples 3' 'noisy --aa 2 --flip' 'noisy --size 256x128' 'rolled --size 256x128' \
        'stripes -s first=3 -s end=9 --samples 2' 'stripes_image -s first=30000 -s end=31000 --size 256x128' \
        'stripes_bytes -s first=30000 -s end=31000 --size 256x128' 'stripes -s first=3 -s end=9 --pass red'; do
        # --profile leaves the search out.
        # shellcheck disable=SC2086 # a list of words
        render $options --profile plain.raw && render $options searched.raw &&
            RUNCL_TRANSFER=copy render $options copied.raw
        cmp plain.raw searched.raw
        cmp plain.raw copied.raw
        rm ./*.raw
    done
}

@test "a film, a sweep and each run of a warm worker warn once" {
    run -0 render stripes -s first=11 -s end=13 --frames 3 f%d.raw
    assert_equal "$(grep -c 'never written' <<<"$output")" 1
    assert_formula f2.raw 'v = i == 11 ? 0 : i % 2, v, v'
    run -0 render stripes -s first=11 --sweep end=12:14:3 sheet.png
    assert_equal "$(grep -c 'never written' <<<"$output")" 1
    export RUNCL_KEEP_WARM=120
    warns 'such as 3,1,' stripes -s first=11 -s end=13
    warns 'such as 3,1,' stripes -s first=11 -s end=13
    is_silent stripes "${WHOLE[@]}"
    runcl --keep-warm 0
}
