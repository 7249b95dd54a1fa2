#!/usr/bin/env bats
# Passes after the mean.
# shellcheck disable=SC2154 # start sets out
load helpers
load pipelines
load processes
load live

export SOURCE=after.cl
SQUARED='x * x / 64, y * y / 64, 1 / 64'
SQUARE=(--samples 4 --pass 'square after')

@test "it runs once, on the mean" {
    draws 'x / 8, y / 8, 1 / 8' scene --samples 4
    draws "$SQUARED" scene "${SQUARE[@]}"
    RUNCL_TRANSFER=copy draws "$SQUARED" scene "${SQUARE[@]}"
    draws 'x * x / 16, y * y / 16, 1 / 16' scene --pass 'square after'
    draws '(x / 8) ^ 4, (y / 8) ^ 4, 1 / 4096' scene --samples 2 --pass 'square after repeat=2'
}

@test "such passes run in their order, and out_prev is the picture so far" {
    draws 'x * x / 64 + 1, y * y / 64 + 1, 1 / 64 + 1' scene "${SQUARE[@]}" --pass 'lift after by=1'
    draws '(x / 8 + 1) ^ 2, (y / 8 + 1) ^ 2, (9 / 8) ^ 2' scene --pass 'lift after by=1' "${SQUARE[@]}"
    draws '(7 - x) ^ 2 / 64, y * y / 64, 1 / 64' scene "${SQUARE[@]}" --pass 'mirror after repeat=3'
    draws '((7 - x) / 8) ^ 4, (y / 8) ^ 4, 1 / 4096' scene --pass 'square_image after' --pass 'mirror after' "${SQUARE[@]}"
}

@test "it comes before the exposure and the tone curve" {
    render scene "${SQUARE[@]}" --exposure 1 --tonemap srgb out.png
    assert_pixel out.png 4,2 "$(awk 'function level(v) { return 255 * (1.055 * v ^ (1 / 2.4) - 0.055) }
        BEGIN { print level(2 / 4), level(2 / 16), level(2 / 64) }')" 0.6
}

@test "the entry kernel may write an image, grey or bytes" {
    draws "$SQUARED" scene_image "${SQUARE[@]}"
    draws "$SQUARED" scene_image --samples 4 --pass 'square_image after out=canvas'
    draws 'v = x * x / 64, v, v' scene_grey --layout gray "${SQUARE[@]}"
    draws 'x * x / 64' scene_grey --layout gray --samples 4 --pass 'square_floats after'
    draws '(16 * x / 255) ^ 2, (16 * y / 255) ^ 2, (16 / 255) ^ 2' scene_bytes "${SQUARE[@]}"
    draws '1 / 16, y * y / 16, x * x / 16' scene_bytes --pass 'square after' --layout bgra --out 'out white=128'
    draws "$SQUARED" scene --samples 4 --pass 'square_floats after over=3*width*height'
}

@test "--alpha keeps a fourth channel, which is 1 without it" {
    draws "$SQUARED, 1 / 4" scene "${SQUARE[@]}" --alpha
    draws "$SQUARED, 1 / 4" scene --samples 4 --pass 'square_floats after over=4*width*height' --alpha
    render scene --samples 4 --buffer kept --pass 'add after src=out dst=kept' --save kept=kept.bin out.raw
    assert_formula kept.bin 'x / 8, y / 8, 1 / 8, 1'
}

@test "it sees the picture's size under --aa, and the entry kernel's rows under --flip" {
    draws '(2 * x + 0.5) ^ 2 / 64, (2 * y + 0.5) ^ 2 / 64, 1 / 64' scene "${SQUARE[@]}" --aa 2
    draws 'y, (2 * y + 0.5) / 4, 840' scene --pass 'stamp after' --aa 2
    draws '(2 * x + 0.5) / 4 + 8, (2 * y + 0.5) / 4 + 8, 8.25' scene_image --pass 'lift after over=out by=out_width' --aa 2
    draws '3 - y, (3 - y) / 4, 840' scene --pass 'stamp after' --flip
    draws '3 - y, (3 - y) / 8, 840' scene --pass 'stamp after' --flip --samples 2
    draws '3 - y, (6.5 - 2 * y) / 4, 840' scene --pass 'stamp after' --flip --aa 2
}

@test "its own buffers start afresh for each frame of a film" {
    render scene --frames 3 --buffer 'glow fill=1' --pass 'add after src=out dst=glow' "${SQUARE[@]}" \
        --pass 'add after src=glow dst=out' f%d.raw
    assert_formula f0.raw 'x * x / 64 + x / 8 + 1, y * y / 64 + y / 8 + 1, 1 / 64 + 1 / 8 + 1'
    cmp f0.raw f2.raw
    render scene --frames 1:3 --pass 'stamp after' f%d.raw
    assert_formula f2.raw 'y, y / 4, 842'
}

@test "it reads other buffers as the last sample left them" {
    local noted=(scene_with_note --buffer 'note scratch' --pass 'add after src=note dst=out')
    draws 'x / 8 + 3, y / 8 + 3, 1 / 8 + 3' "${noted[@]}" --samples 4 --checkpoint saved
    draws 'x / 8 + 3, y / 8 + 3, 1 / 8 + 3' "${noted[@]}" --samples 4 --checkpoint saved
    run -0 render "${noted[@]}" --aa 2 out.raw
    assert_output "under --aa, 'note' is larger than the picture"
}

@test "a checkpoint and --stddev hold the samples from before it" {
    draws "$SQUARED" scene --pass 'square after' --samples 2 --checkpoint saved
    draws "$SQUARED" scene --pass 'square after' --samples 6 --checkpoint saved --stddev with.raw
    draws "$SQUARED" scene --pass 'square after' --samples 6 --checkpoint saved
    render scene --samples 6 --stddev without.raw plain.raw
    assert_near "$(floats with.raw)" "$(floats without.raw)" 0.00001
    refuses 'another render' scene --pass 'square after repeat=2' --samples 8 --checkpoint saved
}

@test "Ctrl-C runs it on the mean so far" {
    start -q "$KERNELS/$SOURCE" --kernel scene --pass 'square after' --samples 2000000000 --checkpoint saved --json out.raw
    eventually test -e saved
    kill -INT "$pid"
    await_status "$pid"
    pid=
    assert_status 130
    local samples share
    samples=$(grep -o '"samples": [0-9]*' "$out" | head -n 1 | cut -d' ' -f2)
    share="($(((samples + 1) / 2)) / $samples / 4)"
    assert_formula out.raw "(x * $share) ^ 2, (y * $share) ^ 2, $share ^ 2"
}

@test "a sweep moves its parameters" {
    render scene --size 1x1 --samples 2 --pass 'lift after by=0' --pass 'square after' --sweep lift.by=0.2:0.6:3 sheet.png
    assert_equal "$(sheet_colours sheet.png)" '10,10,27 41,41,70 92,92,134'
}

@test "a live view shows it, and follows its edits" {
    with_pragmas 'kernel scene' 'samples 4' 'pass lift after by=0.2' 'pass square after'
    start --watch own.cl --size 1x1 out.png
    await_colour 10,10,27
    with_pragmas 'kernel scene' 'samples 4' 'pass lift after by=0.4' 'pass square after'
    await_colour 41,41,70
    stop
}

@test "a live page moves its parameters" {
    require curl
    with_pragmas 'kernel scene' 'samples 4' 'frame 0' 'param amount=0.25' 'pass lift after by=amount' \
        'pass square after'
    start --serve own.cl
    eventually has_lines 1 http "$out"
    shows_pixel() {
        [ "$(curl -sS --noproxy '*' --max-time 60 "$(head -n 1 "$out")pixel?x=2&y=0")" = "$1" ]
    }
    eventually shows_pixel '0.25 0.0625 0.140625'
    curl -fsS --noproxy '*' --max-time 60 -d '{"set": {"amount": 1}}' "$(head -n 1 "$out")order"
    eventually shows_pixel '1.5625 1 1.265625'
    stop
}

@test "--probe and --expect see the final picture" {
    run -0 render scene "${SQUARE[@]}" --probe 4,2
    assert_output 0.25 0.0625 0.015625
    render scene "${SQUARE[@]}" final.png
    render scene --samples 4 mean.png
    render scene "${SQUARE[@]}" --expect final.png
    run -1 render scene "${SQUARE[@]}" --expect mean.png
}

@test "it is replayed, and runs in a warm worker" {
    with_pragmas 'kernel scene' 'samples 4' 'pass lift after by=0.2' 'pass square after'
    assert_replays own.cl -s lift.by=0.4 --aa 2 --flip
    export RUNCL_KEEP_WARM=120
    draws "$SQUARED" scene "${SQUARE[@]}"
    draws 'x / 8, y / 8, 1 / 8' scene --samples 4
    draws "$SQUARED" scene "${SQUARE[@]}"
    runcl --keep-warm 0
}

@test "--check runs it, and finds its overrun" {
    require oclgrind
    draws "$SQUARED" scene --samples 2 --pass 'square_image after' --check
    run ! render scene --pass 'square after over=2*width*height' --check
    assert_output after.cl:
}

@test "what it cannot do is refused" {
    refuses 'cannot be both once and after' scene --pass 'square after once'
    refuses 'cannot be both each-sample and after' scene --pass 'square after each-sample'
    refuses 'cannot be combined' scene --pass 'square after' --bands
    refuses 'the picture is floats' scene_bytes --pass 'halve_bytes after'
    refuses 'use one type' scene --pass 'square after' --pass 'square_floats after'
    refuses "cannot write 'note', which other kernels use" scene_with_note --buffer note --pass 'add after src=out dst=note'
    refuses 'is an input' scene --pass 'add after src=out dst=[1]'
}
