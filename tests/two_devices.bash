# Sets $PAIR to the numbers of two of PoCL's devices, such as 0,1. PoCL has renamed its driver.
use_two_devices() {
    unset RUNCL_DEVICE
    for POCL_DEVICES in "pthread pthread" "cpu cpu"; do
        export POCL_DEVICES
        PAIR=$(runcl --list 2>/dev/null | sed -n '/Portable/,$s/^  device \([0-9]*\):.*(cpu.*/\1/p' | head -2 | paste -sd,)
        if [[ $PAIR == *,* ]]; then return; fi
    done
    skip_without "PoCL"
}
