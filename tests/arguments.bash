# For the tests of arguments, whose kernels write what they were given as the first floats of the output.
# shellcheck disable=SC2154 # bats' `run` sets output

export KERNELS=$ROOT/tests/kernels/arguments

# shows 'A B C ...' KERNEL [OPTION...]: the kernel of $SOURCE writes these numbers, within $WITHIN.
shows() {
    runcl -q "$KERNELS/$SOURCE" out.raw --kernel "${@:2}" && assert_floats out.raw "$1" "${WITHIN:-0.00001}"
}

# refuses TEXT KERNEL [OPTION...]: exit status 2, with this text in the message, and no output.
refuses() {
    run runcl -q "$KERNELS/$SOURCE" refused.raw --kernel "${@:2}"
    assert_status 2 && assert_output "$1" && [ ! -e refused.raw ]
}

# write_npy FILE DTYPE SHAPE BYTES: BYTES is a format for printf.
write_npy() {
    printf '\x93NUMPY\x01\x00\x76\x00%-117s\n%b' "{'descr': '$2', 'fortran_order': False, 'shape': ($3), }" "$4" >"$1"
}
