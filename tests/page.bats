#!/usr/bin/env bats
# The page of --serve in real browsers. Each kind is a file of checks in tests/page/.
load helpers
load processes

teardown() {
    end_own_processes
}

in_chromium() {
    require chromium chromedriver python3
    /usr/bin/python3 -B "$ROOT/tests/page" chromium "$1" 3>&-
}

in_firefox() {
    require firefox-esr python3
    /usr/bin/python3 -B "$ROOT/tests/page" firefox "$1" 3>&-
}

@test "the page renders, tunes and shares, in Chromium" {
    in_chromium basics
}

@test "the page renders, tunes and shares, in Firefox" {
    in_firefox basics
}

@test "the page says what is so, in Chromium" {
    in_chromium truth
}

@test "the page says what is so, in Firefox" {
    in_firefox truth
}

@test "controls do what they show, in Chromium" {
    in_chromium controls
}

@test "controls do what they show, in Firefox" {
    in_firefox controls
}

@test "the mouse, drags and keys steer, in Chromium" {
    in_chromium hand
}

@test "the mouse, drags and keys steer, in Firefox" {
    in_firefox hand
}

@test "buffers, exposure, the pin, keyframes and sound work, in Chromium" {
    in_chromium looking
}

@test "buffers, exposure, the pin, keyframes and sound work, in Firefox" {
    in_firefox looking
}

@test "the page outlives a line that stalls and drops, in Chromium" {
    in_chromium bad_line
}

@test "the page outlives a line that stalls and drops, in Firefox" {
    in_firefox bad_line
}
