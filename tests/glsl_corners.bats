#!/usr/bin/env bats
# What public shaders do that is easy to get wrong, and what comes near a limit.
load helpers
load glsl

# export_of CODE [INPUT]: prints an export with only an image tab.
export_of() {
    printf '{"renderpass": [{"type": "image", "code": "%s", "inputs": [%s]}]}' "$1" "${2:-}"
}

@test "quads start at the bottom, and no pixel below the picture runs" {
    image toy.glsl 'float y = p.y; while (y < 1000.) y *= 2.; color = vec4(dFdy(p.y * p.y), y, 0, 1);'
    assert_drawn "6 1280 0  2 1536 0  2 1024 0" 0 --size 1x3 --timeout 60 toy.glsl
}

@test "a macro called mainImage stands for the call, or else for the definition" {
    image call.glsl 'color = p.xxxx;'
    echo '#define mainImage(a, b) mainImage(a, b + 2.); a *= 2.' >>call.glsl
    assert_drawn "5 5 5" 0 --size 1x1 call.glsl
    image definition.glsl 'color = p.xxxx;' \
        '#define mainImage inner(out vec4, vec2); void mainImage(out vec4 a, vec2 b) { inner(a, b + 3.); } void inner'
    assert_drawn "3.5 3.5 3.5" 0 --size 1x1 definition.glsl
}

@test "a comment that ends in a backslash and a blank does not go on, and a list keeps large integers" {
    image toy.glsl 'color = vec4(a, list[0] - 16777216, list[1], 1);' '// art \ ' 'float a = 2.;' 'uniform int list[2];'
    assert_drawn "2 1 -3" 0 --size 1x1 -s list=16777217,-3 toy.glsl
    run -2 runcl toy.glsl out.png
    assert_contains "$output" "add --set list=A,B,..."
    refute_output list_count
}

@test "an export's own uniform is 0, with a warning, and the same in a replay" {
    export_of 'uniform float time; uniform sampler2D own; void mainImage(out vec4 c, vec2 p) { c = texture(own, p) + time + .2; }' >toy.json
    run -0 runcl --size 2x2 --time 5 --embed toy.json out.png
    assert_contains "$output" "the uniform 'time' has no value"
    assert_contains "$output" "own is read, but nothing is bound to it"
    assert_solid out.png 51,51,51
    runcl --replay out.png again.png
    assert_same_picture out.png again.png
    run -2 runcl --replay out.png --media . again.png
    assert_contains "$output" "--media is for an export"
}

@test "a warm worker does not keep an earlier RUNCL_MEDIA" {
    export_of 'void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(0), 0); }' \
        '{"channel": 0, "ctype": "texture", "src": "/media/a/own.ppm"}' >toy.json
    for level in 10 200; do
        mkdir "$level"
        echo "P3 1 1 255 $level $level $level" >"$level/own.ppm"
        RUNCL_MEDIA=$PWD/$level runcl --keep-warm 20 --size 2x2 toy.json "$level.png"
    done
    runcl --keep-warm 0
    assert_solid 200.png 200,200,200
}

@test "the largest variable works in masked code, and a larger one is refused" {
    image toy.glsl 'float a[SIZE]; a[int(p.x) * 9999] = p.x; color = vec4(dFdx(a[int(p.x) * 9999]), a[SIZE - int(p.y + 1.)], 0, 1);'
    device_is_gpu || assert_drawn "1 0 0  1 0 0" 0 --size 2x1 -D SIZE=65536 toy.glsl
    run -3 runcl -D SIZE=65537 toy.glsl out.png
    assert_contains "$output" "toy.glsl: a variable holds over 65536 numbers"
}

@test "what runcl cannot run is refused by its cause" {
    refused() {
        image toy.glsl "$2" "${@:3}"
        run -3 runcl toy.glsl out.png
        assert_contains "$output" "$1"
        refute_output runcl_
    }
    refused "several outputs" 'color = vec4(1);' 'out vec4 other;'
    refused "block" 'color = vec4(x);' 'uniform Block { float x; };'
    refused "again" 'color = vec4(again());' 'float again() { return again(); }'
    refused "'out_width' has a name that OpenCL or runcl uses" 'color = vec4(out_width);' 'uniform float out_width;'
    refused "'INFINITY' has a name" 'color = vec4(INFINITY);' 'uniform float INFINITY;'
    refused "toy.glsl:1:1: error: outside comments" '' $'\e[1m'
    refused "sampler" 'sampler2D own;'
    refused "nest too deeply" "$(printf 'if (p.x < %d.) color++; else ' {1..2000}) color--;"
}

@test "a shader under a kernel's name is told how to run" {
    image toy.cl 'color = vec4(1);'
    run -3 runcl toy.cl out.png
    assert_contains "$output" "name the file .glsl"
}
