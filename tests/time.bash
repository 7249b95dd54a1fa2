# Shared by the tests of frames, samples, light, and looking at pictures.
# shellcheck disable=SC2154 # bats' `run` sets output

export METER=$ROOT/tests/kernels/time/meter.cl STATE=$ROOT/tests/kernels/time/state.cl
export VERSION1=$ROOT/tests/fixtures/version1

# meter MODE ARGUMENT...: runs meter.cl, whose enum lists the modes.
meter() {
    local modes=(clock sample uniform faulty ramp checker solid seed speck firefly) number
    for number in "${!modes[@]}"; do
        if [ "${modes[number]}" = "$1" ]; then
            runcl "$METER" -s "mode=$number" "${@:2}"
            return
        fi
    done
    fail "meter.cl has no mode '$1'"
}

# member NAME: the first such member of the JSON in $output.
member() {
    grep -o "\"$1\": [^,}]*" <<<"$output" | head -1 | cut -d' ' -f2
}

# each_transfer COMMAND...: runs it as on a CPU, then as on a GPU, which converts pixels on the device.
each_transfer() {
    "$@"
    RUNCL_TRANSFER=copy "$@"
}
