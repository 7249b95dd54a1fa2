#!/usr/bin/env bats
# --fast-math. `POINTS=4096 bats --show-output-of-passing-tests` prints the errors of docs/fast-math.md.

load helpers
load expectations

FUNCTIONS=(sin cos tan exp exp2 exp10 log log2 log10 pow powr pown asin acos atan atan2 sinh cosh tanh cbrt
    hypot fmod)

# largest_error FUNCTION XS YS UNIT
largest_error() {
    local number=0
    while [ "${FUNCTIONS[number]}" != "$1" ]; do number=$((number + 1)); done
    runcl -q --size 256x1 -s function="$number" -s xs="$2" -s ys="$3" -s unit="$4" -s count="${POINTS:-128}" \
        "$LIBRARY_KERNELS/fast_math_error.cl" error.raw && floats error.raw | sort -g | tail -1
}

# Reads rows of FUNCTION XS YS UNIT CPU_BOUND GPU_BOUND; see fast_math_error.cl.
assert_bounds() {
    local function xs ys unit bound gpu_bound error gpu='' wrong=''
    if device_is_gpu </dev/null; then gpu=yes; fi
    while read -r function xs ys unit bound gpu_bound; do
        [ -z "$gpu" ] || bound=$gpu_bound
        error=$(largest_error "$function" "$xs" "$ys" "$unit" </dev/null)
        echo "$function over $xs: $error, at most $bound"
        assert_that "$error <= $bound" || wrong=yes
    done
    [ -z "$wrong" ]
}

@test "the functions that a GPU has natively stay within their bounds" {
    assert_bounds <<'END'
sin   -3.1416,3.1416 0,0  1 8e-7 1e-6
cos   -3.1416,3.1416 0,0  1 8e-7 1e-6
sin   -1000,1000     0,0  1 1e-4 3e-4
cos   -1000,1000     0,0  1 2e-4 3e-4
tan   -1.5,1.5       0,0  1 5e-6 2e-5
exp   -87,88         0,0  0 5e-6 2e-5
exp2  -126,127       0,0  0 3e-7 5e-7
exp10 -37,38         0,0  0 6e-6 2e-5
log   1e-37,1e38     0,0  1 3e-7 5e-7
log2  1e-37,1e38     0,0  1 3e-7 5e-7
log10 1e-37,1e38     0,0  1 3e-7 5e-7
pow   0.01,100       -4,4 0 3e-6 1e-5
powr  0.01,100       -4,4 0 3e-6 1e-5
pown  -100,100       -5,5 0 5e-6 1e-5
END
}

# A GPU keeps its precise versions of these, whose bounds are OpenCL's.
@test "the other functions stay within their bounds" {
    assert_bounds <<'END'
asin  -1,1       0,0        0 5e-7 5e-7
acos  -1,1       0,0        0 5e-7 5e-7
atan  1e-6,1e6   0,0        0 4e-7 6e-7
atan2 -1,1       -1,1       0 4e-7 8e-7
sinh  -10,10     0,0        0 1e-6 5e-7
cosh  -10,10     0,0        0 1e-6 5e-7
tanh  -12,12     0,0        0 4e-7 6e-7
cbrt  1e-6,1e6   0,0        0 1e-6 3e-7
hypot 1e-30,1e30 1e-30,1e30 0 2e-7 5e-7
fmod  -1e6,1e6   0.01,100   0 0    0
END
}

@test "the fast functions are really used, and doubles are not touched" {
    assert_that "$(largest_error sin -1000,1000 0,0 1) > 1e-6"
}

@test "special values, every type, mixed calls and variables named like functions still work" {
    assert_expectations fast_math_calls.cl --fast-math
}

@test "plasma stays within one level" {
    runcl -q --size 320x180 "$YARDSTICK/plasma.cl" precise.png
    runcl -q --size 320x180 --fast-math "$YARDSTICK/plasma.cl" fast.png
    assert_same_picture precise.png fast.png 1
}

@test "both branches build, with halves, for a compiler that does not rename the built-ins" {
    require clang
    echo 'half3 f(half3 h) { half3 c; return pow(sincos(h, &c), (half)2) + c; }' >halves.cl
    for options in -DRUNCL_NATIVE_MATH -URUNCL_NATIVE_MATH; do
        cat "$ROOT/lib/kernels/fast_math.h" "$LIBRARY_KERNELS/fast_math_calls.cl" halves.cl |
            clang -x cl -cl-std=CL1.2 -target spir64 -fsyntax-only -Werror "$options" -I "$LIBRARY_KERNELS" -
    done
}
