#!/usr/bin/env bats
# The schedule of several devices, on a simulated clock: tests/tools/schedulesim.c has the checks.
load helpers

setup() {
    common_setup
    require schedulesim
}

@test "shares follow the devices' speeds, and little is done twice" {
    schedulesim shares
}

@test "a device of another kind joins a long job, and is not started for a short one" {
    schedulesim help
}

@test "a slow device holds up nobody" {
    schedulesim slow
}

@test "the work of a device that fails or hangs is done by another" {
    schedulesim faults
}

@test "random teams with one sound device do every unit, in bounded time" {
    schedulesim random
}
