#!/usr/bin/env bats
# GLSL ES 3.00 as browsers run it. Each shader holds many cases; shaders/cases.glsl tells how.
load helpers

SHADERS=$ROOT/tests/shaders

# assert_cases SHADER: as plain code, and as the masked code that a derivative calls for.
assert_cases() {
    require_python
    local form masks
    for form in PLAIN MASKED; do
        masks=$(runcl -I "$SHADERS" -D $form --emit-cl "$1" | grep -c 'rc_truth mask = ' || true)
        [ $form = PLAIN ] || assert_that "$masks > 0"
        runcl -q -I "$SHADERS" -D $form --size "5x$(grep -c '^ *SHOW(' "$1")" "$1" $form.npy
        "$PYTHON" "$ROOT/tests/glsl_cases.py" "$1" $form.npy
    done
}

@test "the built-in functions give what Python's do" {
    assert_cases "$SHADERS/functions.glsl"
}

@test "no division or shift traps, and a browser's dialect is understood" {
    assert_cases "$SHADERS/integers.glsl"
}

@test "matrices of all shapes behave as numpy's do" {
    assert_cases "$SHADERS/matrices.glsl"
}

@test "structs and arrays are values, start as zero, and keep an index within them" {
    assert_cases "$SHADERS/memory.glsl"
}

@test "each pixel takes its own way through switches, loops and short circuits" {
    assert_cases "$SHADERS/flow.glsl"
}

@test "random programs of integers give what they do in Python" {
    require_python
    "$PYTHON" "$ROOT/tests/glsl_property.py" 1 6 >random.glsl
    assert_cases random.glsl
}
