#!/usr/bin/env bats
# GLSL ES 3.00 as browsers run it. Each shader holds many cases; shaders/cases.glsl tells how.
load helpers
load glsl

# assert_all_forms SHADER: with lanes, as plain code, and as the masked code that a derivative calls for.
assert_all_forms() {
    assert_cases "$1"
    assert_cases "$1" --lanes=no
    runcl -I "$SHADERS" -D MASKED --lanes=no --emit-cl "$1" | grep -c 'rc_truth mask = '
    assert_cases "$1" -D MASKED --lanes=no
}

@test "the built-in functions give what Python's do" {
    assert_all_forms "$SHADERS/functions.glsl"
}

@test "no division or shift traps, and a browser's dialect is understood" {
    assert_all_forms "$SHADERS/integers.glsl"
}

@test "matrices of all shapes behave as numpy's do" {
    assert_all_forms "$SHADERS/matrices.glsl"
}

@test "structs and arrays are values, start as zero, and keep an index within them" {
    assert_all_forms "$SHADERS/memory.glsl"
}

@test "each pixel takes its own way through switches, loops and short circuits" {
    assert_all_forms "$SHADERS/flow.glsl"
}

@test "random programs of integers give what they do in Python" {
    require_python
    "$PYTHON" "$ROOT/tests/glsl_property.py" 1 6 >random.glsl
    assert_all_forms random.glsl
}

@test "derivatives are those of a pixel's quad, also at an odd edge and in functions, branches and loops" {
    assert_cases "$SHADERS/derivatives.glsl"
}

@test "a derivative is the same in bands, and counts the finer pixels of --aa" {
    # This makes two bands. Alpha tells which rows share a quad.
    image toy.glsl 'color = vec4(dFdx(p.x * p.y), dFdy(p.x * p.y), fwidth(p.x / iResolution.x), dFdy(p.y * p.y));'
    runcl -q --size 2003x901 --alpha toy.glsl whole.raw
    runcl -q --size 2003x901 --alpha --bands toy.glsl bands.raw
    cmp whole.raw bands.raw
    assert_drawn "1.5 1.5 0.111111  1.5 4.5 0.111111  1.5 7.5 0.111111" 1e-4 --size 3x1 --aa 3 toy.glsl
}

@test "a discarded pixel is clear in the picture, and keeps its last colour in a buffer" {
    image a.glsl 'color = vec4(iFrame + 1); leave(iFrame > int(p.x)); color += 10.;' \
        'void leave(bool now) { for (int i = 0; i < 2; i++) if (now) discard; }'
    image toy.glsl 'color = texelFetch(iChannel0, ivec2(p), 0) * dFdx(p.x); if (p.x > 3.) discard;' \
        '#pragma runcl shader A=a.glsl' '#pragma runcl input iChannel0=A'
    assert_drawn "11 11 11 11  12 12 12 12  13 13 13 13  0 0 0 0" 0 --size 4x1 --alpha --frame 3 toy.glsl
}
