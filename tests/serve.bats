#!/usr/bin/env bats
# --serve: its requests, through curl. page.bats has its page.
# shellcheck disable=SC2154 # start sets out
load helpers
load processes
load live

# serve WORD...: sets $url and $port, and waits for the first picture.
serve() {
    require curl jq
    start --serve "$@"
    eventually has_lines 1 http "$out"
    url=$(head -n 1 "$out")
    port=${url#http://*:} && port=${port%%/*}
    await_state .picture
}

ask() {
    curl -sS --noproxy '*' --max-time 60 "$@"
}

# assert_code STATUS CURL_WORD...
assert_code() {
    assert_equal "$(ask -o /dev/null -w '%{http_code}' "${@:2}")" "$1"
}

order() {
    assert_code 200 -d "$1" "${url}order"
}

state() {
    ask "${url}news" | jq -er "$1"
}

await_state() {
    eventually state "$1" >/dev/null
}

pixel() {
    ask "${url}pixel?x=$1&y=$2"
}

# Runs the command of the present picture, and compares the two.
assert_reproduces() {
    ask -o news "${url}news?picture=0"
    tail -n +2 news >shown.png
    rm -f -- ./*-live.png
    sh -c "$(head -n 1 news | jq -r .picture.command)"
    assert_same_picture shown.png ./*-live.png
}

@test "the server wants its token, its host and its origin, and serves no files" {
    serve "$LIVE/paint.cl"
    [[ $url =~ ^http://127\.0\.0\.1:[0-9]+/[0-9a-f]{32}/$ ]]
    assert_equal "$(awk -v port="$(printf ':%04X' "$port")" '$4 == "0A" && index($2, port) { print $2 }' /proc/net/tcp*)" \
        "0100007F:$(printf %04X "$port")"
    assert_contains "$(ask -i "$url")" '<canvas' "default-src 'self'"
    assert_code 200 -H 'Host: localhost:9000' -H 'Origin: http://localhost:9000' "${url}news"
    assert_code 403 "http://127.0.0.1:$port/"
    assert_code 403 "${url%?/}x/news"
    assert_code 403 -H "Host: localhost.example:$port" "${url}news"
    assert_code 403 -H 'Origin: http://localhost:1' -d '{}' "${url}order"
    assert_code 403 -H 'Origin: null' "${url}news"
    assert_code 403 -X OPTIONS -H 'Origin: http://site.example' -H 'Access-Control-Request-Method: POST' "${url}order"
    echo private >note.js
    assert_code 404 "${url}note.js"
    assert_code 403 --path-as-is "${url}../note.js"
    assert_code 400 -X PUT -d x "${url}note.js"
    assert_code 404 "${url}pixel?x=8&y=0"
    run -2 runcl --serve="$port" "$LIVE/paint.cl"
    assert_output "$port" taken
    stop
}

@test "a picture that the device compresses reaches the page as its file would be, and keeps its numbers" {
    export RUNCL_CODER=device
    serve --size 301x67 --frame 1 "$ROOT/tests/kernels/coded.cl"
    await_state .picture.final
    assert_reproduces
    cmp shown.png coded-live.png
    assert_near "$(pixel 0 0)" 0.788235,0.239216,0.121569 1e-6
    stop
}

@test "an order may set only numbers that fit a parameter, and is limited in size" {
    serve --frame 1 "$LIVE/panel.cl"
    local wish
    for wish in '"gain": 2.5' '"gain": "1"' '"gain": "note.json"' '"gain": [1]' '"tint": [1, 1]' '"steps": 256' \
        '"steps": 0.5' '"out": 1' '"frame": 1' '"mouse": [1, 2]' '"gain": 0, "unknown": 0'; do
        assert_code 400 -d "{\"set\": {$wish}}" "${url}order"
    done
    for wish in '{"source": "b.cl"}' '{"frame": -1}' '{"play": 1}' '{"set": 1}' '[]' '{' ''; do
        assert_code 400 -d "$wish" "${url}order"
    done
    printf '{%70000s}' '' >large
    assert_code 413 -H 'Expect: 100-continue' --data-binary @large "${url}order"
    assert_equal "$(state '.values | length')" 0
    order '{"set": {"gain": 2, "tint": [1, 0.25, -1], "mouse": [51, 102, 1, 0]}}'
    await_state '.picture.values.gain == 2'
    assert_equal "$(pixel 0 0)" '2 0.5 -2'
    assert_near "$(pixel 63 47)" '0.2 0.4 0.0039' 0.0001
}

@test "the command and the preset reproduce the picture, whatever the file is called" {
    local source="-it's \$(a) \"b\" 5%d.cl"
    cp "$LIVE/panel.cl" "./$source"
    serve --frames 5:9 -w 32 -s 'tint=#336699' --tonemap=srgb -q -- "$source" f%d.png
    order '{"play": false, "frame": 7, "set": {"gain": 0.7, "mouse": [9, 20, 0, 0]}}'
    await_state '.status == "ready" and .picture.frame == 7 and .picture.values.gain == 0.7'
    assert_reproduces
    state .picture.preset >preset.json
    runcl --preset preset.json --frame 7 -w 32 --tonemap srgb "./$source" preset.png
    assert_same_picture shown.png preset.png
    # The output is that of the command line.
    assert_pixel f8.png 0,0 124,170,203
}

@test "samples are refined, a new value starts them over, and the command takes as many" {
    serve --budget 100000 "$LIVE/speckle.cl"
    await_state '.picture | .samples > 20 and .noise > 0 and (.final | not)'
    order '{"set": {"gain": 0.5}}'
    await_state '.picture | .values.gain == 0.5 and .samples > 2'
    assert_reproduces
}

@test "--denoise filters the mean while it grows" {
    serve --denoise --budget 100000 -s guides=1 "$ROOT/tests/kernels/scenes/noisy.cl"
    await_state '.picture | .samples > 4 and (.final | not)'
    assert_reproduces
    sh -c "$(head -n 1 news | jq -r .picture.command) --denoise=no"
    run ! cmp -s shown.png noisy-live.png
    assert_that "$(stat -c %s shown.png) < $(stat -c %s noisy-live.png)"
}

@test "state goes on from frame to frame, and an earlier frame is simulated again" {
    serve --frame 3 "$LIVE/count.cl"
    assert_equal "$(pixel 0 0)" '4 4 4'
    order '{"frame": 5, "set": {"step": 10}}'
    await_state '.picture | .frame == 5 and (.exact | not)'
    assert_equal "$(pixel 0 0)" '24 24 24'
    order '{"reset": true}'
    await_state '.picture | .frame == 3 and .exact'
    assert_equal "$(pixel 0 0)" '40 40 40'
    order '{"play": true}'
    await_state '.picture.frame > 8'
    order '{"play": false}'
    await_state '.status == "ready"'
    assert_equal "$(pixel 0 0 | cut -d' ' -f1)" "$(state '10 * (.picture.frame + 1)')"
}

@test "a value that hangs or crashes the kernel can be taken back" {
    printf '%s\n' '#pragma runcl param mode=0' 'kernel void render(volatile global float *out, int mode) {' \
        '    while (mode == 1) out[0] += 1;' '    out[get_global_id(0) * (mode == 2 ? 100000000ul : 3)] = mode;' '}' >a.cl
    serve a.cl
    order '{"set": {"mode": 1}}'
    order '{"set": {"mode": 2}}'
    await_state '.status == "failed" and (.error | contains("--check")) and .picture.values == {}'
    order '{"set": {"mode": 3}}'
    await_state '.error == null and .picture.values.mode == 3'
    assert_equal "$(pixel 0 0)" '3 0 0'
}

@test "values outlive an edit, unless it changes or removes their parameter" {
    cp "$LIVE/panel.cl" a.cl
    serve --frame 1 a.cl out.png
    order '{"set": {"gain": 0.5, "tint": [0, 0, 1], "steps": 9}}'
    sed -i 's/#ff8000/#00ff00/; s/steps=3/steps=3 range=0:4/' a.cl
    await_state '.status == "ready" and .picture.values == {gain: 0.5}'
    assert_equal "$(pixel 0 0)" '0 0.5 0'
    assert_pixel out.png 0,0 0,255,0
    paint 0000ff >a.cl
    await_state '.status == "ready" and .picture.width == 8 and .values == {}'
    assert_solid out.png 0,0,255
}

@test "a mesh's MTL file stays watched while values change" {
    printf '%s\n' 'mtllib a.mtl' 'v 0 0 0' 'usemtl a' 'f 1 1 1' >a.obj
    printf '%s\n' 'newmtl a' 'Kd 1 1 1' >a.mtl
    printf '%s\n' '#include <runcl/scene.h>' 'kernel void render(global float3 *out, global const rc_material *mesh_materials, float gain) {' \
        '    *out = gain * mesh_materials->color; }' >a.cl
    serve a.cl --size 1x1 -s mesh=a.obj -s gain=1
    for gain in 2 3 4; do
        order "{\"set\": {\"gain\": $gain}}"
        await_state ".status == \"ready\" and .picture.values.gain == $gain"
    done
    sed -i 's/Kd 1/Kd 0.5/' a.mtl
    shows() { [ "$(pixel 0 0)" = "$1" ]; }
    eventually shows '2 4 4'
}

@test "a client that stops reading holds up nobody, and --show and --replay work beside the page" {
    runcl -q --embed "$LIVE/paint.cl" art.png
    COLORTERM=truecolor serve --show --replay art.png --size 1280x720
    exec 5<>"/dev/tcp/127.0.0.1/$port"
    for _ in {1..400}; do printf 'GET /%snews?picture=0 HTTP/1.1\r\nHost: localhost\r\n\r\n' "${url#http://*/}"; done >&5
    order '{"set": {"tint": [0, 1, 0]}}'
    await_state '.picture.values.tint'
    eventually has_lines 1 '2;0;255;0' "$out"
    assert_reproduces
    stop
}

@test "a still renders once, and --describe agrees" {
    local example
    for example in mandelbrot blur tonemap resize; do
        run -0 runcl --describe --json "$EXAMPLES/$example.cl"
        assert_equal "$example $(jq -c '[.animated, .stateful, .mouse]' <<<"$output")" "$example [false,false,false]"
    done
    serve -w 32 "$EXAMPLES/blur.cl"
    await_state '.status == "ready" and .timeline == null and .drags == [] and .picture.serial == 1'
    stop
    # It takes every built-in, like mandelbrot.cl, but this one reads two.
    printf '%s\n' '#include <runcl/pixel.h>' 'static float3 glow(rc_fragment here) { return here.mouse.xyz * here.time; }' \
        'RC_SHADER(at) { return glow(at); }' >a.cl
    assert_equal "$(runcl --describe --json a.cl | jq -c '[.animated, .mouse]')" '[true,true]'
}

@test "an order that is sent twice counts once, and one that is refused changes nothing" {
    serve --frame 1 "$LIVE/panel.cl"
    local number wish
    for number in 1 1 2 1; do assert_code 200 -d '{"step": 1}' "${url}order?client=7&number=$number"; done
    for wish in '"steer": {"name": "gain"}' '"steer": 1' '"mouse": [1, 2]' '"keys": [39]' '"key": {"out": true}' \
        '"key": {"gain": 1}' '"easing": "bouncy"' '"buffer": "../a"' '"exposure": 65' '"step": 0.5'; do
        assert_code 400 -d "{\"set\": {\"gain\": 0}, $wish}" "${url}order"
    done
    assert_equal "$(state '[.timeline.frame, .values] | tojson')" '[3,{}]'
    assert_code 404 "${url}sound"
}

@test "a parameter that cannot be dragged is warned of, and a recipe keeps orbit and pan" {
    serve --param 'gain=1 orbit' --param 'tint=1,0,0 orbit=nothing' "$LIVE/panel.cl"
    await_error "'gain' cannot be dragged, as its type is float; make it a float3"
    await_error "'tint' cannot be dragged; make 'nothing' a parameter"
    assert_equal "$(state '.drags | map(.name) | join(" ")')" mouse
    stop
    runcl -q --embed "$LIVE/camera.cl" art.png
    serve --replay art.png
    assert_equal "$(state '.drags | map(.name + ":" + .kind) | join(" ")')" 'eye:orbit center:pan'
}

@test "the page's sound is that of a WAV output, or of the file that a film would have" {
    serve --duration 1 "$LIVE/toy.glsl"
    order '{"mouse": [0.5, 0.5, true], "keys": [39]}'
    await_state '.picture.values.keys[0] == 39'
    ask -o served.wav "${url}sound"
    runcl -q --duration 1 "$LIVE/toy.glsl" written.wav
    cmp served.wav written.wav
    stop
    require ffmpeg
    serve "$EXAMPLES/atlas.glsl" -w 32 -s iChannel3=written.wav
    ask -o part -r 100-199 "${url}sound"
    cmp -n 100 part written.wav 0 100
}

@test "a write that only a macro or a helper shows still makes state" {
    printf '%s\n' '#pragma runcl buffer sum' '#pragma runcl pass add' 'typedef float Row[1];' \
        'static void raise(global float *row) { row[0] += 1; }' \
        'kernel void add(global Row *sum) { raise(sum[get_global_id(0)]); }' \
        'kernel void render(global float3 *out, global const float *sum) { *out = *sum / 255; }' >a.cl
    runcl -q --size 1x1 --frame 5 a.cl out.png
    assert_solid out.png 6,6,6
}

@test "keyframes leave a still with buffers a still, and its preset and command agree to the bit" {
    serve -w 48 "$EXAMPLES/blur.cl"
    order '{"set": {"sigma": 1.1}, "key": {"sigma": true}}'
    order '{"frame": 30, "set": {"sigma": 7.3}}'
    # No simulation would ever get here.
    order '{"frame": 1000000000}'
    await_state '.status == "ready" and .picture.frame == 1000000000'
    order '{"frame": 23}'
    await_state '.status == "ready" and .picture.frame == 23'
    state .preset >preset.json
    runcl -q -w 48 --preset preset.json "$EXAMPLES/blur.cl" preset.pfm
    sh -c "$(state .command | sed 's/blur-live.png/command.pfm/')"
    cmp preset.pfm command.pfm
    assert_reproduces
}

@test "a paused painting outlives its last frame and a keyed slider" {
    serve --frames 0:4 "$LIVE/canvas.cl"
    order '{"play": false, "reset": true}'
    local place
    for place in 0.1 0.3 0.5 0.7; do
        order "{\"mouse\": [$place, 0, true]}"
        order "{\"mouse\": [$place, 0, false]}"
    done
    await_state '.status == "ready" and .picture.frame == 8'
    order '{"key": {"ink": true}}'
    order '{"set": {"ink": 0.5}}'
    order '{"set": {"ink": 0.25}}'
    assert_equal "$(state '.keyframes.ink | tojson')" '[[8,0.25]]'
    assert_equal "$(pixel 1 0) $(pixel 11 0)" '1 1 1 1 1 1'
}

@test "a buffer can be looked at while the samples go on" {
    serve --size 16x12 --samples 100000000 "$EXAMPLES/pathtracer.cl"
    order '{"buffer": "colour"}'
    await_state '.picture.buffer == "colour"'
    order '{"buffer": ""}'
    await_state '.picture | .buffer == "" and .samples > 10 and (.final | not)'
}
