# For the tests of GLSL. Load it after helpers.

SHADERS=$ROOT/tests/shaders

# image FILE STATEMENTS [LINE...]: writes a tab, with the lines first. The statements have `color` and `p`.
image() {
    printf '%s\n' "${@:3}" "void mainImage(out vec4 color, in vec2 p) { $2 }" >"$1"
}

# assert_cases SHADER [OPTION...]: each SHOW line gives what its comment says; see shaders/cases.glsl.
assert_cases() {
    require_python
    runcl -q -I "$SHADERS" --size "5x$(grep -c '^ *SHOW(' "$1")" "$@" cases.npy
    "$PYTHON" "$ROOT/tests/glsl_cases.py" "$1" cases.npy
}

# assert_drawn 'NUMBERS' TOLERANCE ARGUMENT...: all floats of the picture, from the top row down.
assert_drawn() {
    runcl -q "${@:3}" drawn.raw
    assert_near "$(floats drawn.raw)" "$1" "$2"
}
