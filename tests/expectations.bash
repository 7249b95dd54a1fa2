# Runs the kernels of tests/kernels/library/ that are written with expect.h.

export LIBRARY_KERNELS=$ROOT/tests/kernels/library

# assert_expectations KERNEL [OPTION...]: it builds without a word, checks something, and every check holds.
assert_expectations() {
    local said
    said=$(runcl -q --size 32x16 "${@:2}" "$LIBRARY_KERNELS/$1" checks.raw 2>&1) || fail "$said" || return
    assert_empty "$said" || return
    floats checks.raw | paste - - - - | awk '
        !$1 { exit }
        { checked++ }
        /nan|inf/ || $2 - $3 > $4 || $3 - $2 > $4 { print "line " $1 ": got " $2 ", expected " $3; bad++ }
        END { exit bad || !checked }'
}
