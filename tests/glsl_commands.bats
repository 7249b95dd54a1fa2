#!/usr/bin/env bats
# A shader's errors, and runcl's other commands on a shader.
# shellcheck disable=SC2154 # bats' `run` sets stderr
load helpers
load glsl
load processes
load live

# assert_error FILE TEXT...: it does not build, and nothing of runcl's own code is shown.
assert_error() {
    run -3 runcl "$1" out.png
    assert_output "${@:2}"
    refute_output runcl_ rc_ render_ "kernel " "ERROR: 0:"
}

# Its mean over a pixel is the share that lies left of 1.25, the centre's height, and the frame.
write_edge() {
    image edge.glsl 'color = vec4(p.x < 1.25, p.y, iFrame, 1);' '#pragma runcl size 2x1'
}

@test "an error gives the user's file, line and source" {
    image toy.glsl 'color = vec4(nope);' '// One.' '/* Two,' 'three. */'
    assert_error toy.glsl "toy.glsl:4:58: error: 'nope'" "4 | void mainImage(out vec4 color, in vec2 p) { color = vec4(nope); }"
    image toy.glsl 'color = vec4(1);' 'float buffer;' 'void f() { float sample, b; sample = buffer.q; }'
    assert_error toy.glsl "toy.glsl:2:" "float sample, b;"
    image toy.glsl 'color = vec4(1);' 'float average(float a) { return a; }' 'float b = average(1., 2.);'
    assert_error toy.glsl "toy.glsl:2:" "'average'"
    image toy.glsl 'color = vec4(1);' '' '#error not ready'
    assert_error toy.glsl "toy.glsl:2:" "not ready"
    printf 'void mainImage(out vec4 color, in vec2 p) {\n    color = vec4(1)\n}\n' >toy.glsl
    assert_error toy.glsl "toy.glsl:3:" "syntax error"
    echo 'float lonely;' >toy.glsl
    assert_error toy.glsl "toy.glsl has no function" "void mainImage("
}

@test "an error in a tab, in Common, in a header or in an export names that one" {
    cp "$SHADERS"/tabs/* .
    sed -i 's/+ 100\./+ hundred/' b.glsl
    assert_error image.glsl "b.glsl:4:" "color = here(iChannel1, p) + hundred;"
    cp "$SHADERS/tabs/b.glsl" .
    sed -i 's/ivec2(p)/p/' common.glsl
    assert_error image.glsl "common.glsl:4:" "return texelFetch(channel, p, 0);"
    printf '\nint wrong = vec2(1);\n' >header.glsl
    image toy.glsl 'color = vec4(1);' '#include "header.glsl"'
    assert_error toy.glsl "header.glsl:2:" "int wrong = vec2(1);"
    printf '%s' '{"renderpass": [{"type": "image", "inputs": [], "code": "void mainImage(out vec4 c, vec2 p) {}"},
        {"type": "buffer", "name": "Buffer B", "inputs": [], "outputs": [{"id": 258}],
         "code": "void mainImage(out vec4 c, vec2 p) {\n\n    c = nope;\n}"}]}' >toy.json
    assert_error toy.json "toy.json" ":3:9: error: 'nope'" "3 |     c = nope;"
}

@test "what WebGL 2 lacks is refused in words" {
    image toy.glsl 'color = vec4(down(int(p.x)));' 'int down(int n) { return n > 0 ? down(n - 1) : 0; }'
    assert_error toy.glsl toy.glsl ecursion
    image toy.glsl 'color = vec4(double(p.x) * 2.0lf);'
    assert_error toy.glsl toy.glsl "32-bit"
    image toy.glsl 'float vast[300000]; vast[int(p.x)] = 1.; color = vec4(vast[int(p.y)]);'
    assert_error toy.glsl toy.glsl "read them from a texture"
    image toy.glsl 'color = vec4(normal, 1);' 'in vec3 normal;'
    assert_error toy.glsl toy.glsl "'normal' comes from a vertex shader"
}

@test "the options of kernels are refused, and so is a tab that is missing or unknown" {
    write_edge
    local option
    for option in --pass=render --buffer=more --kernel=render --out=out --over=4 --layout=rgb --range=1d; do
        run -2 runcl "$option" edge.glsl out.png
        assert_output "edge.glsl: ${option%=*} is for OpenCL kernels"
    done
    run runcl --shader A=gone.glsl edge.glsl out.png
    assert_that "$status > 0"
    assert_output gone.glsl
    run -2 runcl --shader E=edge.glsl edge.glsl out.png
    assert_output "'E' is not one of"
    assert_files edge.glsl
}

@test "--check refuses a shader, and says why" {
    require oclgrind
    write_edge
    run -2 runcl --check edge.glsl out.png
    assert_output "edge.glsl: --check is for OpenCL kernels" overrun
}

@test "--samples spreads over the pixel, and checkpoints and shards give the same mean" {
    write_edge
    assert_drawn "1 0.5 0  0 0.5 0" 0 edge.glsl
    assert_drawn "1 0.5 0  0.25 0.5 0" 0.02 --samples 128 edge.glsl
    runcl -q --samples 50 --checkpoint saved edge.glsl resumed.raw
    run -0 runcl --samples 128 --checkpoint saved edge.glsl resumed.raw
    assert_output "(50 resumed)"
    cmp drawn.raw resumed.raw
    for index in 0 1; do runcl -q --samples 128 --checkpoint 'part{shard}' --shard $index/2 edge.glsl; done
    assert_drawn "$(floats resumed.raw)" 1e-5 --merge part0 part1
}

@test "samples leave the buffers' steps alone, and a checkpoint knows when a tab has changed" {
    cp "$SHADERS"/tabs/* .
    assert_drawn "6 104 -0.5" 0 --size 1x1 --frame 2 --samples 5 --checkpoint saved image.glsl
    sed -i 's/100/200/' b.glsl
    run -2 runcl --size 1x1 --frame 2 --samples 9 --checkpoint saved image.glsl out.raw
    assert_output saved
}

@test "--probe prints what TRACE saw in that pixel alone, with or without masks" {
    image toy.glsl 'for (int i = 0; i < int(p.x); i++) TRACE(i - 1);
        color = TRACE(vec4(p, 0, 1)) * SLOPE;
        if (p.x > 4.) TRACE(p.x); else TRACE(uvec2(p) + 4000000000u), TRACE(p.y > 1.);'
    local slope
    for slope in 1. 'dFdx(p.x)'; do
        run -0 --separate-stderr runcl -D "SLOPE=$slope" --size 6x3 --probe 2,1 toy.glsl
        assert_equal "$output" "toy.glsl:1: i - 1 = -1
toy.glsl:1: i - 1 = 0
toy.glsl:2: vec4(p, 0, 1) = 2.5, 1.5, 0, 1
toy.glsl:3: uvec2(p) + 4000000000u = 4000000002, 4000000001
toy.glsl:3: p.y > 1. = 1
pixel 2,1: 2.5 1.5 0"
    done
}

@test "--expect passes the same picture and fails another" {
    write_edge
    runcl -q edge.glsl first.png
    run -0 runcl --expect first.png edge.glsl
    run -1 runcl --expect first.png --frame 1 edge.glsl
    assert_output first.png
}

@test "a recipe holds all tabs, and one of version 2 still replays" {
    cp "$SHADERS"/tabs/* .
    runcl -q --size 1x2 --frame 3 --embed image.glsl embedded.png
    rm ./*.glsl
    assert_drawn "8 106 -1.5  8 106 -0.5" 0 --replay embedded.png
    assert_drawn "8 106 -1.5  8 106 -0.5" 0 --replay "$ROOT/tests/fixtures/version2/shader.png"
}

@test "an export's recipe replays without the export, and with media that have moved" {
    mkdir -p media/a
    printf 'P3 1 1 255 10 20 30\n' >media/a/dot.ppm
    printf '%s' '{"renderpass": [{"type": "common", "inputs": [], "code": "#define GAIN 2.\n"},
        {"type": "buffer", "outputs": [{"id": 257}], "inputs": [{"channel": 2, "ctype": "texture", "src": "/media/a/dot.ppm"}],
         "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel2, p) * GAIN; }"},
        {"type": "image", "inputs": [{"channel": 0, "ctype": "buffer", "id": 257}],
         "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * GAIN; }"}]}' >toy.json
    runcl -q --size 2x2 --media . --embed toy.json embedded.png
    assert_solid embedded.png 40,80,120
    rm toy.json
    runcl -q --replay embedded.png again.png
    assert_solid again.png 40,80,120
    mv media/a/dot.ppm moved.ppm
    run runcl --replay embedded.png moved.png
    assert_that "$status > 0"
    assert_output dot.ppm
    runcl -q --replay embedded.png -s A.iChannel2=moved.ppm moved.png
    assert_solid moved.png 40,80,120
}

@test "--watch follows a tab's file through an error" {
    image a.glsl 'color = vec4(1, 0, 0, 1);'
    image toy.glsl 'color = texture(iChannel0, p);' '#pragma runcl shader A=a.glsl' '#pragma runcl input iChannel0=A'
    start --watch --size 4x4 toy.glsl out.png
    await_colour 255,0,0
    image a.glsl 'color = green;'
    await_error "a.glsl:1:"
    image a.glsl 'color = vec4(0, 1, 0, 1);'
    await_colour 0,255,0
    stop
}

@test "--emit-cl prints OpenCL C that draws the same picture" {
    write_edge
    runcl --emit-cl edge.glsl >edge.cl
    assert_contains "$(<edge.cl)" "kernel void render("
    assert_drawn "1 0.5 3  0 0.5 3" 0 --size 2x1 --frame 3 edge.cl
}
