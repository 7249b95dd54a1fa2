# Shared by every test file, which starts with `load helpers`:
#
#   @test "an unguarded kernel fills the picture" {
#       run runcl --size 7x3 "$CASES/unguarded.cl" out.png
#       assert_status 0
#       assert_size out.png 7x3
#       assert_pixel out.png 6,2 255,128,0
#   }
#
# `make test TESTS=tests/NAME.bats` runs one file; so does plain `bats` after `make runcl tools`.
# shellcheck disable=SC2154 # bats' `run` sets status, output and stderr

bats_require_minimum_version 1.5.0 # for `run --separate-stderr` and `run -N`

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export ROOT CASES=$ROOT/tests/cases EXAMPLES=$ROOT/examples YARDSTICK=$ROOT/tests/bench/yardstick

# The program under test is $RUNCL, else the checkout's, else the one on PATH. The programs of
# tests/tools/ come from the build folder, else from PATH.
RUNCL=$(realpath "${RUNCL:-$(PATH=$ROOT:$PATH command -v runcl || echo "$ROOT/runcl")}")
RUNCL_BUILD=$(realpath -m "${RUNCL_BUILD:-$ROOT/build/release}")
export RUNCL RUNCL_BUILD

# Enters an empty folder of the test's own, with `runcl` and the tools on PATH. A file that defines its
# own setup or setup_file calls this first.
common_setup() {
    local private=${BATS_TEST_TMPDIR:-$BATS_FILE_TMPDIR}
    mkdir -p "$private"/{bin,run,work}
    chmod 700 "$private/run"
    ln -sf "$RUNCL" "$private/bin/runcl"
    export PATH=$private/bin:$RUNCL_BUILD/tools:$PATH XDG_RUNTIME_DIR=$private/run
    # Compiling kernels is most of the suite's time, so the caches outlive it.
    export XDG_CACHE_HOME=$ROOT/build/test-cache POCL_CACHE_DIR=$ROOT/build/test-cache/pocl
    mkdir -p "$POCL_CACHE_DIR"
    unset RUNCL_KEEP_WARM
    configure_sanitizers
    cd "$private/work" || return
}

setup() {
    common_setup
}

# A kernel that crashes must kill its worker by a signal, and a huge allocation must fail, as they do in
# a release build. LLVM sets a signal stack of its own, and its thread-local data trips the leak checker.
configure_sanitizers() {
    local log=${SANITIZER_REPORTS:+log_path=$SANITIZER_REPORTS/${BATS_TEST_FILENAME##*/}-${BATS_TEST_NUMBER:-0}}
    export ASAN_OPTIONS="handle_segv=0:handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1"
    ASAN_OPTIONS+=":use_sigaltstack=0:intercept_tls_get_addr=0:$log"
    export UBSAN_OPTIONS="print_stacktrace=1:$log" G_SLICE=always-malloc
    export LSAN_OPTIONS="suppressions='$ROOT/tests/leaks.supp':print_suppressions=0"
}

# Gives this test an empty runcl cache in $XDG_CACHE_HOME. PoCL's stays shared.
use_private_cache() {
    export XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache
}

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# --- What the machine has ---

# Skips the test, except in CI, which must run everything.
skip_without() {
    [ -z "${CI:-}" ] || fail "$1 is missing; add it to lib/packaging/packages.txt" || return
    skip "needs $1"
}

# require PROGRAM...
require() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || skip_without "$program" || return
    done
}

# require_python [MODULE...]: sets $PYTHON to an interpreter with numpy, Pillow and those modules.
require_python() {
    local modules
    modules=numpy,PIL$(printf '%s' "${@/#/,}")
    for PYTHON in /usr/bin/python3 python3; do
        if "$PYTHON" -c "import $modules" 2>/dev/null; then return; fi
    done
    skip_without "Python with $modules"
}

# Whether runcl's default device is a GPU.
device_is_gpu() {
    runcl -q --json --size 1x1 "$CASES/unguarded.cl" "$BATS_TEST_TMPDIR/device.png" | grep -qi '"type": *"gpu"'
}

# Whether runcl was built with the sanitizers, under which memory limits and peaks mean nothing.
is_sanitized() {
    runcl --version | grep -q -- -fsanitize
}

# --- After `run` ---

# assert_status CODE
assert_status() {
    [ "$status" -eq "$1" ] || fail "exit status is $status, expected $1" "$output" "${stderr:-}"
}

# assert_output TEXT...: $output contains each TEXT, taken literally.
assert_output() {
    assert_contains "$output" "$@"
}

# assert_stderr TEXT...: the same for $stderr, after `run --separate-stderr`.
assert_stderr() {
    assert_contains "$stderr" "$@"
}

# refute_output TEXT...: $output contains no TEXT.
refute_output() {
    local text
    [[ $# -gt 0 && -v output ]] || fail "refute_output needs a text, and a \`run\` before it" || return
    for text in "$@"; do
        [[ $output != *"$text"* ]] || fail "did not expect '$text' in:" "$output" || return
    done
}

# assert_output_matches REGEX
assert_output_matches() {
    [[ -n $1 && $output =~ $1 ]] || fail "expected a match of /$1/ in:" "$output"
}

# --- Text and numbers ---

# assert_empty TEXT
assert_empty() {
    [[ $# == 1 && -z $1 ]] || fail "expected nothing, got: $*"
}

# assert_equal ACTUAL EXPECTED: EXPECTED may not be empty, or two commands that failed would agree.
assert_equal() {
    [[ $# == 2 && -n $2 ]] || fail "needs one expected value; for none, use assert_empty" "got: $*" || return
    [ "$1" = "$2" ] || fail "got:      $1" "expected: $2"
}

# assert_contains WHOLE TEXT...: an empty TEXT, as from a command that failed, is never found.
assert_contains() {
    local text
    [ $# -gt 1 ] || fail "there is no text to look for" || return
    for text in "${@:2}"; do
        [[ -n $text && $1 == *"$text"* ]] || fail "expected '$text' in:" "$1" || return
    done
}

# assert_near ACTUAL EXPECTED [TOLERANCE=0]: two equally long lists of numbers, parted by commas or white
# space. nan and inf match only themselves, and other words nothing.
assert_near() {
    awk -v tolerance="${3:-0}" '
        function numeric(word) { return word ~ /^[-+]?[0-9]*\.?[0-9]+\.?([eE][-+]?[0-9]+)?$/ }
        { gsub(/,/, " ") }
        NR == FNR { for (i = 1; i <= NF; i++) actual[++have] = $i; next }
        { for (i = 1; i <= NF; i++) expected[++want] = $i }
        END {
            if (!numeric(tolerance)) { print "the tolerance is " tolerance; exit 1 }
            if (have != want || !want) { printf "got %d values, expected %d\n", have, want; exit 1 }
            for (i = 1; i <= want; i++) {
                a = actual[i]; e = expected[i]
                if (numeric(a) && numeric(e) && a - e <= tolerance + 0 && e - a <= tolerance + 0) continue
                if (e ~ /^-?(nan|inf)$/ && a "" == e "") continue
                printf "value %d is %s, expected %s within %s\n", i, a, e, tolerance
                exit 1
            }
        }' <(echo "$1") <(echo "$2") >&2 || fail "got:      ${1:0:400}" "expected: ${2:0:400}"
}

# assert_that 'COMPARISON [&& COMPARISON]...': awk arithmetic, such as "$noise < 0.5 * $before", on finite
# numbers, with spaces round every operator. The form is checked first, because awk takes a word such as inf
# for a variable that holds 0, and "$a - $b" with an empty $a for a negation.
assert_that() {
    local number='([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?' expression sides
    local operand="((sqrt|exp|log)?\()*-?$number\)*"
    local side="$operand( +[-+*/%^] +$operand)*"
    local comparison="$side +([<>]=?|[=!]=) +$side"
    local form="^ *$comparison( +(&&|\|\|) +$comparison)* *$"
    [[ $# == 1 && $1 =~ $form ]] || fail "not a comparison of numbers: $*" || return
    # Without brackets, the square of a negative value would be negative.
    expression=$(sed -E "s/(^|[ (])(-$number)/\1(\2)/g" <<<"$1")
    # Some awks find NaN equal to everything, so each side is printed first.
    sides=$(awk "BEGIN { print $(sed -E 's/[<>]=?|[=!]=|&&|\|\|/,/g' <<<"$expression") }") &&
        [[ ${sides,,} != *nan* && ${sides,,} != *inf* ]] || fail "not finite: $1" || return
    awk "BEGIN { exit !($expression) }" || fail "not true: $1"
}

# --- Pictures ---
# Samples are as stored, one for each channel. tests/tools/pngprobe.c lists more that can be read.

# assert_size PNG WxH
assert_size() {
    assert_equal "$(pngprobe size "$1")" "$2"
}

# assert_pixel PNG X,Y R,G,B [LEVELS=0]
assert_pixel() {
    assert_near "$(pngprobe pixel "$1" "$2")" "$3" "${4:-0}"
}

# assert_solid PNG R,G,B: every pixel has this colour.
assert_solid() {
    assert_equal "$(pngprobe pixels "$1" | cut -d, -f3- | sort -u | head)" "$2"
}

# assert_mean PNG R,G,B LEVELS [X,Y,W,H]: the mean of each channel, over the picture or a rectangle.
assert_mean() {
    assert_near "$(pngprobe mean "$1" "${@:4}")" "$2" "$3"
}

# largest_difference PNG PNG, in levels.
largest_difference() {
    local measures
    measures=$(pngprobe diff "$1" "$2") && echo "${measures%% *}"
}

# psnr PNG PNG, in dB; 999 for equal pictures.
psnr() {
    local measures
    measures=$(pngprobe diff "$1" "$2") && echo "${measures##* }"
}

# assert_same_picture PNG PNG [LEVELS=0]
assert_same_picture() {
    assert_that "$(largest_difference "$1" "$2") <= ${3:-0}"
}

# assert_different_picture PNG PNG
assert_different_picture() {
    assert_that "$(largest_difference "$1" "$2") > 0"
}

# assert_psnr PNG PNG DB: at least DB.
assert_psnr() {
    assert_that "$(psnr "$1" "$2") >= $3"
}

# floats RAW [FIRST=0 [COUNT]]: float32 values, one a line.
floats() {
    od -An -v -w4 -tf4 -j $((${2:-0} * 4)) ${3:+-N $(($3 * 4))} "$1" | tr -d ' '
}

# assert_floats RAW 'A B C ...' [TOLERANCE=0 [FIRST=0]]: the values from index FIRST on.
assert_floats() {
    assert_near "$(floats "$1" "${4:-0}" "$(wc -w <<<"${2//,/ }")")" "$2" "${3:-0}"
}
