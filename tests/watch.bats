#!/usr/bin/env bats
# --watch: each save gives one new picture, however it is made, and no fault ends the loop.
# shellcheck disable=SC2154 # start sets pid, out and err
load helpers
load processes
load live

watch_red() {
    paint ff0000 >"${1:-a.cl}"
    start --watch "${2:-${1:-a.cl}}" out.png
    await_colour 255,0,0
}

save_by_rename() {
    paint "$1" >new && mv new a.cl
}

@test "a file saved by rename three times gives three new pictures from one worker" {
    watch_red
    local worker
    worker=$(worker_id)
    save_by_rename 00ff00
    await_colour 0,255,0
    save_by_rename 0000ff
    await_colour 0,0,255
    save_by_rename ffffff
    await_colour 255,255,255
    eventually has_lines 4 'out.png, 8x6' "$err"
    assert_equal "$(worker_id)" "$worker"
    stop
    assert_equal "$(grep -c 'out.png, 8x6' "$err")" 4
    assert_files a.cl out.png
}

@test "saves in place, by delete and create, by backup, and through a file held open are all seen" {
    watch_red
    paint 00ff00 >a.cl
    await_colour 0,255,0
    rm a.cl
    paint 0000ff >a.cl
    await_colour 0,0,255
    mv a.cl a.cl~
    paint ffffff >a.cl
    await_colour 255,255,255
    {
        paint ff0000 >&5
        await_colour 255,0,0
    } 5>a.cl
}

@test "a symbolic link is followed, also when it is pointed elsewhere" {
    mkdir real
    ln -s real/a.cl link.cl
    watch_red real/a.cl link.cl
    paint 00ff00 >real/new && mv real/new real/a.cl
    await_colour 0,255,0
    paint 0000ff >real/b.cl
    ln -sf real/b.cl link.cl
    await_colour 0,0,255
    paint ffffff >real/b.cl
    await_colour 255,255,255
}

@test "a folder may be replaced, even the current one" {
    mkdir src next
    watch_red src/a.cl
    paint 00ff00 >next/a.cl
    mv src old && mv next src
    await_colour 0,255,0
    cd ..
    rm -r work
    mkdir -p work/src
    cd work
    paint 0000ff >src/a.cl
    await_colour 0,0,255
}

@test "a source or a header that is missing is waited for" {
    start --watch --size 8x6 include.cl out.png
    await_error include.cl
    cp "$CASES/headers/include.cl" .
    await_error tint.h
    cp "$CASES/headers/tint.h" .
    await_colour 0,255,0
    rm include.cl
    eventually has_lines 2 'No such file' "$err"
    paint ff0000 >include.cl
    await_colour 255,0,0
}

@test "a header that comes to hide another is seen, also in a source with a define" {
    mkdir far
    echo '#define TINT 1, 0, 0' >far/tint.h
    printf '%s\n' '#pragma runcl define GAIN=1' '#include "tint.h"' \
        'kernel void render(global float3 *out) { out[get_global_id(0)] = GAIN * (float3)(TINT); }' >a.cl
    start --watch --size 8x6 -I far a.cl out.png
    await_colour 255,0,0
    echo '#define TINT 0, 1, 0' >tint.h
    await_colour 0,255,0
}

@test "headers, presets and inputs are watched" {
    echo '#pragma runcl set gain=1' >gain.h
    { echo '#include "gain.h"' && cat "$ROOT/tests/bench/kernels/copy.cl"; } >a.cl
    echo '{"picture": "in.png"}' >preset.json
    runcl -q "$LIVE/paint.cl" in.png
    runcl -q -s 'tint=#0000ff' "$LIVE/paint.cl" other.png
    start --watch --preset preset.json a.cl out.png
    await_colour 255,0,0
    runcl -q -s 'tint=#00ff00' "$LIVE/paint.cl" in.png
    await_colour 0,255,0
    echo '{"picture": "other.png"}' >preset.json
    await_colour 0,0,255
    echo '#pragma runcl set gain=0.2' >gain.h
    await_colour 0,0,51
}

@test "the file of a struct is waited for" {
    printf '%s\n' 'typedef struct { float red, green, blue; } Paint;' \
        'kernel void render(global float *out, Paint paint) {' \
        '    vstore3((float3)(paint.red, paint.green, paint.blue), get_global_id(0), out);' '}' >a.cl
    start --watch --size 8x6 -s paint=paint.json a.cl out.png
    await_error paint.json
    echo '{"green": 1}' >paint.json
    await_colour 0,255,0
}

@test "a build error is shown while the last good picture stays" {
    watch_red
    paint 00ff00 | sed 's/(tint,/(tnit,/' >a.cl
    await_error 'does not build'
    assert_contains "$(cat "$err")" 'a.cl:4:13: error:' 'vstore3(tnit'
    assert_solid out.png 255,0,0
    paint 00ff00 >a.cl
    await_colour 0,255,0
}

@test "a kernel that crashes or never ends is replaced at the next save" {
    cp "$CASES/wild.cl" a.cl
    start --watch --describe a.cl out.png
    await_error --check
    cp "$CASES/endless.cl" a.cl
    eventually has_lines 2 width "$out"
    paint 00ff00 >a.cl
    await_colour 0,255,0
    stop
    assert_files a.cl out.png
}

@test "a newer edit cancels a render under way, whose samples are not written" {
    { echo '#pragma runcl samples 2000000000' && paint ff0000; } >a.cl
    start --watch --describe a.cl out.png
    eventually has_lines 1 tint "$out"
    echo 'not a kernel' >a.cl
    await_error 'does not build'
    assert_files a.cl
    paint 00ff00 >a.cl
    await_colour 0,255,0
}

@test "the last of a burst of saves wins" {
    watch_red
    local level
    for level in {10..60}; do paint "0000$level" >a.cl; done
    await_colour 0,0,96
}

@test "--probe and --json answer after each save" {
    paint ff0000 >a.cl
    start --watch --probe 1,2 a.cl
    eventually has_lines 1 'pixel 1,2: 1 0 0' "$out"
    paint 0000ff >a.cl
    eventually has_lines 1 'pixel 1,2: 0 0 1' "$out"
    stop
    require jq
    start --watch --json --probe 1,2 a.cl
    eventually has_lines 1 probe "$out"
    jq -e '[.status, .probe.value] == [0, [0, 0, 1]]' "$out"
}

@test "--replay follows its picture, and a film is written again whole" {
    runcl -q --embed "$LIVE/paint.cl" art.png
    start --watch --replay art.png --frames 2 f%d.png
    await_colour 255,0,0 f1.png
    runcl -q --embed -s 'tint=#00ff00' "$LIVE/paint.cl" art.png
    await_colour 0,255,0 f0.png
    await_colour 0,255,0 f1.png
}

@test "what no edit can cure ends the loop" {
    mkdir none
    OCL_ICD_VENDORS=$PWD/none run -4 timeout 60 runcl --watch "$LIVE/paint.cl" out.png
    run -5 timeout 60 runcl --watch "$LIVE/paint.cl" missing/out.png
}

@test "a crash names its frame, an endless kernel is told of, and a save cures both" {
    cp "$LIVE/trouble.cl" a.cl
    start --watch --frames 2:5 a.cl f%d.png
    await_colour 0,255,0 f4.png
    sed -i 's/trouble=0/trouble=3/' a.cl
    await_error 'frame 3: '
    sed -i 's/trouble=3/trouble=1/' a.cl
    await_error 'The kernel has run for'
    is_solid f4.png 0,255,0
    sed -i 's/trouble=1/trouble=0/; s/gain=1/gain=0.2/' a.cl
    await_colour 0,51,0 f4.png
    stop
}
