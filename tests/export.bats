#!/usr/bin/env bats
# Reading Shadertoy exports, mostly as --unpack shows it.
# shellcheck disable=SC2154 # bats' `run` sets stderr

load helpers

setup() {
    common_setup
    unset RUNCL_MEDIA
}

# pass TYPE CODE [INPUTS [MORE_MEMBERS]]: CODE is the inside of a JSON string.
pass() {
    printf '{"type": "%s", "code": "%s", "inputs": [%s]%s}' "$1" "$2" "${3:-}" "${4:+, $4}"
}

# shader ID PASS...
shader() {
    local IFS=,
    printf '{"info": {"id": "%s", "name": "Toy %s", "username": "ada"}, "renderpass": [%s]}' "$1" "$1" "${*:2}"
}

# input CHANNEL TYPE ADDRESS [SAMPLER], as the site's API writes it.
input() {
    printf '{"channel": %s, "ctype": "%s", "src": "%s", "sampler": {%s}}' "$1" "$2" "$3" "${4:-}"
}

# with_inputs INPUT...: writes toy.json.
with_inputs() {
    local IFS=,
    shader one "$(pass image '' "$*")" >toy.json
}

# pragmas FILE
pragmas() {
    sed -n 's/^#pragma runcl //p' "$1"
}

# refused JSON TEXT...
refused() {
    printf '%s' "$1" >bad.json
    run runcl bad.json --unpack out
    assert_status 2
    assert_output "runcl: bad.json" "${@:2}"
    [ ! -e out ]
}

@test "all four shapes of export give the same file, also after a byte order mark" {
    local toy form count=0
    toy=$(shader abc123 "$(pass image 'float a;\r\nfloat b;')")
    for form in '%s' '{"Shader": %s}' '[%s]' '{"userName": "ada", "shaders": [%s]}' '\xef\xbb\xbf%s'; do
        # shellcheck disable=SC2059 # the form is the format
        printf "$form" "$toy" >toy.json
        run runcl toy.json --unpack "my $((++count))/toy"
        assert_status 0
        assert_output "runcl 'my $count/toy/image.glsl' out.png"
        assert_equal "$(cat "my $count"/toy/*)" '// Image tab of "Toy abc123", by ada
// https://www.shadertoy.com/view/abc123

float a;
float b;'
    done
}

@test "buffers are known by id, else by name, else by what is left, and keep their order" {
    shader one "$(pass buffer 'is c' '' '"name": "Buffer A", "outputs": [{"id": "4sXGR8"}]')" \
        "$(pass buffer 'is b' '' '"name": "none"')" \
        "$(pass image 'is image' '' '"name": ""')" \
        "$(pass buffer 'is a' '' '"name": "Buffer @", "outputs": [{"id": 257}]')" \
        "$(pass buffer 'is d' '' '"name": "Buf D", "outputs": []')" \
        "$(pass cubemap 'is cube' '' '"outputs": [{"id": 257}]')" \
        "$(pass sound 'is sound')" "$(pass common 'is common')" "$(pass common 'is common')" >toy.json
    runcl toy.json --unpack out
    assert_equal "$(pragmas out/image.glsl | xargs)" "shader C=buffer_c.glsl shader B=buffer_b.glsl \
shader A=buffer_a.glsl shader D=buffer_d.glsl shader cube=cube_a.glsl shader sound=sound.glsl \
shader common=common.glsl"
    assert_equal "$(tail -qn1 out/* | xargs)" "is a is b is c is d is common is cube is image is sound"
}

@test "inputs are read as the API and as the editor write them" {
    shader one "$(pass image '' '
        {"channel": 3, "id": 33, "ctype": "keyboard", "src": "/presets/tex00.jpg"},
        {"channel": "0", "id": 258.0, "ctype": "buffer", "sampler": {"filter": "nearest", "wrap": "repeat", "vflip": "true"}},
        {"channel": 1, "id": 41, "ctype": "cubemap", "src": "/media/a//media/previz/cubemap00.png"},
        {"channel": 2, "id": 8, "ctype": "texture", "src": "/media/a/wood.jpg",
         "sampler": {"filter": "linear", "wrap": "mirror", "vflip": "false", "srgb": "true"}}')" \
        "$(pass buffer '' '
        {"channel": 0, "id": "XdfGR8", "type": "buffer", "filepath": ""},
        {"channel": 1, "id": "4dX3Rr", "type": "cubemap", "sampler": {"filter": "mipmap"}},
        {"channel": 2, "type": "buffer", "filepath": "/media/previz/buffer02.png"},
        {"channel": 3, "id": "XdX3zn", "type": "cubemap", "filepath": "/media/a/sky.png",
         "sampler": {"vflip": true, "srgb": false}}')" >toy.json
    runcl toy.json --unpack out
    assert_equal "$(pragmas out/image.glsl)" 'shader A=buffer_a.glsl
input iChannel0=B filter=nearest wrap=repeat
input iChannel1=cube filter=linear wrap=clamp
input iChannel2="media/wood.jpg" filter=linear wrap=repeat vflip=no stand-in linear
input iChannel3=keyboard filter=nearest wrap=clamp'
    assert_equal "$(pragmas out/buffer_a.glsl)" 'input iChannel0=D filter=linear wrap=clamp
input iChannel1=cube filter=mipmap wrap=clamp
input iChannel2=C filter=linear wrap=clamp
input iChannel3="media/sky.png" filter=mipmap wrap=clamp vflip=yes shape=cube stand-in'
}

@test "devices, streams and volumes get files of their own" {
    with_inputs "$(input 0 webcam /presets/webcam.png)" "$(input 1 mic /presets/mic.png)" \
        "$(input 2 musicstream 'https://example.com/band/song-2.0/?in=a/b')" \
        "$(input 3 volume /media/a/grey.bin '"vflip": "true"')"
    runcl toy.json --unpack out
    assert_equal "$(cut -s -d'"' -f2 out/image.glsl | grep media | xargs)" \
        "media/webcam.png media/mic.wav media/song-2.0.mp3 media/grey.bin"
    assert_contains "$(pragmas out/image.glsl | tail -1)" "vflip=no shape=volume"
}

@test "media come from --media, else RUNCL_MEDIA, else beside the export, with all faces of a cube map" {
    with_inputs "$(input 0 texture /media/a/wood.jpg)" "$(input 1 texture /media/a/wood.jpg)" \
        "$(input 2 cubemap /media/a/sky.png)" "$(input 3 video /media/a/missing.webm)"
    mkdir -p toys/media/a variable/media flag
    mv toy.json toys
    echo beside >toys/wood.jpg
    echo variable >variable/media/wood.jpg
    echo flag >flag/wood.jpg
    for face in '' _{1..6}; do echo "face$face" >"toys/media/a/sky$face.png"; done
    runcl toys/toy.json --unpack 1
    RUNCL_MEDIA=variable runcl toys/toy.json --unpack 2
    RUNCL_MEDIA=variable runcl toys/toy.json --media flag --unpack 3
    assert_equal "$(cat {1,2,3}/media/wood.jpg | xargs)" "beside variable flag"
    assert_equal "$(cat 1/media/* | sort | xargs)" "beside face face_1 face_2 face_3 face_4 face_5"
}

@test "a media name leaves neither its folder nor its pragma" {
    mkdir toys
    echo private >private.png
    with_inputs "$(input 0 texture ../private.png)" "$(input 1 texture '..\\..')" \
        "$(input 2 texture 'a\" b\n é%d.png')" "$(input 3 texture keyboard)"
    mv toy.json toys
    runcl toys/toy.json --unpack toys/out
    assert_equal "$(pragmas toys/out/image.glsl | cut -d' ' -f2)" 'iChannel0="media/private.png"
iChannel1="media/_..png"
iChannel2="media/a__b_____d.png"
iChannel3="media/keyboard.png"'
    assert_equal "$(ls toys/out)" image.glsl
}

@test "a tab's own includes and pragmas become comments, however they are spelled" {
    shader one "$(pass image '#define A 1\n#include \"private.h\"\r/* a */ #pra\\\ngma /* b\n*/ runcl size 1x1
#pragma optimize(off)\n// art \\ \n#pragma runcl preset private.json\n/* open' | sed -z 's/\n/\\n/g')" >toy.json
    run runcl toy.json --unpack out
    assert_status 0
    assert_output "warning: toy.json (Image):3: an export's '#pragma runcl' is ignored" "toy.json (Image):8: "
    assert_equal "$(tail -n +4 out/image.glsl)" '#define A 1
// #include "private.h"
/* a */ // #pra\
// gma /* b
// */ runcl size 1x1
#pragma optimize(off)
// art '"\\ "'
// #pragma runcl preset private.json
/* open
*/'
}

@test "a shader's name, author and id stay in their comment" {
    printf %s '{"info": {"id": "x\ny", "name": "a\n#include <b> \u001b[2J é", "username": "c\\"},
           "renderpass": [{"type": "image", "code": "float a;"}]}' >toy.json
    runcl toy.json --unpack out
    assert_equal "$(cat out/image.glsl)" '// Image tab of "a #include <b>  [2J é", by c

float a;'
}

@test "--shader chooses among several shaders, which the error lists" {
    local all
    all=$(for id in {1..14}; do shader "id$id" "$(pass image "is $id")" && echo; done | paste -sd,)
    refused "[$all]" "holds 14 shaders; choose one with --shader ID" "id12  Toy id12" "and 2 more"
    run runcl bad.json --shader id15 --unpack out
    assert_status 2
    assert_output "holds no shader 'id15'" "id1  Toy id1"
    runcl bad.json --shader id14 --unpack out
    assert_equal "$(tail -1 out/image.glsl)" "is 14"
}

@test "what is no whole export is refused with its cause" {
    refused '{"Error": "Shader not found"}' "the site's answer 'Shader not found'" "public + API"
    refused '{"Shaders": 1, "Results": ["abc123"]}' "only lists the ids"
    refused '{"gain": 2}' "no Shadertoy export" --preset
    refused '[]' 'no shader with a "renderpass"'
    refused '<html>' "bad.json:1:1: "
    refused "$(shader one "$(pass image 'a\u0000b')")" "bad.json:1:" 'u0000'
    refused "$(shader one "$(pass buffer '')")" "no Image tab"
    refused "$(shader one '{"type": "image"}')" 'Image: it has no "code"'
    refused "$(shader one "$(pass vertex '')")" "the type 'vertex'"
    refused "$(shader one "$(pass image a)" "$(pass image b)")" "Image: two different passes"
    refused "$(shader one "$(pass buffer '')"{,,,,})" "more buffers than A to D"
    refused "$(shader one "$(pass image '' "$(input 4 keyboard '')")")" '"channel" from 0 to 3'
    refused "$(shader one "$(pass image '' "$(input 1 smell '')")")" "Image: iChannel1: its type 'smell'"
    refused "$(shader one "$(pass image '' "$(input 1 buffer '')")")" "that of no buffer"
}

@test "--unpack can be repeated, but writes nothing if a file or a link is in its way" {
    shader one "$(pass image a)" "$(pass buffer b)" "$(pass common c)" >toy.json
    runcl toy.json --unpack out
    rm out/image.glsl
    run --separate-stderr runcl -q --json toy.json --unpack out
    assert_status 0
    assert_output '"out/image.glsl"' '"out/common.glsl"'
    assert_empty "$stderr"

    rm out/{image,common}.glsl
    echo edited >out/buffer_a.glsl
    run runcl toy.json --unpack out
    assert_status 5
    assert_output "out/buffer_a.glsl exists and differs"
    assert_equal "$(cat out/*)" edited

    ln -sf ../elsewhere out/buffer_a.glsl
    run -5 runcl toy.json --unpack out
    [ ! -e elsewhere ]
    run -5 runcl toy.json --unpack toy.json
    assert_output "cannot write toy.json"
}

@test "--unpack takes an export, and like --emit-cl no output and no other command" {
    with_inputs
    run -2 runcl "$EXAMPLES/first.cl" --unpack out
    assert_output "--unpack takes a Shadertoy export"
    for other in out.png --serve --describe --check --bench --emit-cl; do
        run -2 runcl toy.json --unpack out "$other"
        assert_output "--unpack cannot be combined with"
    done
    run -2 runcl toy.json --emit-cl out.png
    assert_output "--emit-cl cannot be combined with an output file"
    [ ! -e out ]
}

@test "an export draws what its unpacked files draw, with media in a folder of any name" {
    local folder='my "media" /* \ //' top='void mainImage(out vec4 color, vec2 at) { color = '
    mkdir -p toys "$folder"
    printf 'P6 1 1 255\n\100\0\0' >"$folder/red.ppm"
    shader one "$(pass image "$top texture(iChannel0, at) + BLUE; }\n#pragma runcl size 9x9\n/* open" \
        '{"channel": 0, "ctype": "buffer", "id": 257}')" \
        "$(pass buffer "$top texture(iChannel1, at); } // \\\\" "$(input 1 texture /media/a/red.ppm)")" \
        "$(pass common '// art \\ \n#define BLUE vec4(0, 0, 1, 0)')" >toys/toy.json
    run runcl toys/toy.json --media "$folder" -w 4 direct.png
    assert_status 0
    assert_output "toys/toy.json (Image):2: an export's '#pragma runcl' is ignored"
    assert_solid direct.png 64,0,255
    runcl toys/toy.json --media "$folder" --unpack out
    runcl out/image.glsl -w 4 unpacked.png
    assert_same_picture direct.png unpacked.png
}
