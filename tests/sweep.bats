#!/usr/bin/env bats
# --sweep.
load helpers
load time

# The colours of a PNG in the order in which they first appear, without paper and ink.
cells() {
    pngprobe pixels "$1" | cut -d, -f3- | grep -vxE '32,32,32(,255)?|255,255,255(,255)?' | awk '!seen[$0]++' | xargs
}

@test "cells run evenly from A to B, each at the size that was given" {
    run -0 meter solid --size 70x10 --sweep level=0:0.8:5 --json -q sheet.png
    assert_equal "$(cells sheet.png)" "0,0,0 51,51,51 102,102,102 153,153,153 204,204,204"
    assert_equal "$(pngprobe pixels sheet.png | grep -c ,51,51,51)" 700
    assert_equal "$(member columns) $(member rows)" "5 1"
    assert_size sheet.png "$(member width)x$(member height)"
}

@test "two sweeps make a grid, of vectors and colours too" {
    meter solid --sweep 'tint=#f00:0,0,1:3' --sweep level=0.8:0.4:2 sheet.png
    assert_equal "$(cells sheet.png)" "204,0,0 102,0,102 0,0,204 102,0,0 51,0,51 0,0,102"
}

@test "integers are rounded, and built-ins can be swept" {
    meter clock -s tint=0,0,0.2 --sweep frame=0:4:4 sheet.png
    assert_equal "$(cells sheet.png)" "0,0,0 0,0,51 0,0,153 0,0,204"
    meter clock -s tint=1,0,0 --sweep time=0.2:0.6:3 sheet.png
    assert_equal "$(cells sheet.png)" "51,0,0 102,0,0 153,0,0"
}

@test "each cell has its own label" {
    meter solid -s level=0 --size 60x4 --sweep work=1:1:1 one.png
    meter solid -s level=0 --size 60x4 --sweep work=7:7:1 seven.png
    assert_different_picture one.png seven.png
    meter solid -s level=0 --size 60x4 --sweep work=1:7:2 both.png
    ink() { pngprobe pixels "$1" | grep -c ,255,255,255; }
    assert_equal "$(ink both.png)" $(($(ink one.png) + $(ink seven.png)))
}

@test "every cell starts its state afresh" {
    runcl "$STATE" --frame 2 --samples 3 --exposure -7 --sweep seed=1:1:3 sheet.png
    assert_equal "$(pngprobe pixels sheet.png | grep -c '^[0-9]*,[0-9]*,211,16,')" 24 # 106 and 8, over 128
}

@test "the curve, depth, alpha and floats reach the sheet" {
    meter solid --alpha --tonemap srgb --sweep level=0:0.5:2 sheet.png
    assert_equal "$(cells sheet.png)" "0,0,0,0 188,188,188,128"
    grep -qa sRGB sheet.png
    meter solid --depth 16 --sweep level=0:0.5:2 sheet.png
    assert_equal "$(pngprobe pixels sheet.png | grep -c ,32768,32768,32768)" 8
    meter solid --sweep level=-3:40:2 sheet.raw
    assert_equal "$(floats sheet.raw | grep -cx 40)" 24
}

@test "with no size given, many cells wrap and shrink, and keep their proportions" {
    sed 's/size 4x2/size 4000x1000/' "$METER" >wide.cl
    run -0 runcl wide.cl --sweep level=0:1:12 --json -q sheet.png
    assert_equal "$(member columns) $(member rows) $(member cell_width) $(member cell_height)" "4 3 480 120"
}

@test "the compiler's warning comes once" {
    printf '#warning "look here"\nkernel void render(global float4 *out, float level) { out[get_global_id(0)] = level; }\n' >warns.cl
    run -0 runcl warns.cl --size 4x2 --sweep level=0:1:4 sheet.png
    assert_equal "$(grep -c 'warning:.*look here' <<<"$output")" 1
}

@test "--show draws the sheet" {
    run -0 --separate-stderr meter solid --size 60x40 --sweep level=0:1:3 --show
    assert_output $'\e['
}

@test "a bad sweep is exit 2 before any kernel is read" {
    for sweep in level level=0:1 level=0:1:2:3 level=a:1:2 level=0:1:0 level=0:1:2.5 level=0:nan:2 =0:1:2 level=0:1:5000; do
        run -2 runcl missing.cl --sweep $sweep sheet.png
        assert_output --sweep "$sweep"
    done
    for more in "--sweep a=0:1:2" "--sweep b=0:1:100" "--sweep b=0:1:2 --sweep c=0:1:2" "--frames 2"; do
        read -ra words <<<"$more"
        run -2 runcl missing.cl --sweep a=0:1:100 "${words[@]}" sheet%d.png
        assert_output --sweep
    done
}

@test "a wrong name, type or range is named, and nothing is written" {
    run -2 meter solid --sweep levl=0:1:2 sheet.png
    assert_output "did you mean 'level'"
    run -2 meter solid --sweep mode=0:20:2 sheet.png
    assert_output "20 is outside its range"
    run -2 meter solid --sweep tint=0,0:1,1:2 sheet.png
    assert_output "takes 3 numbers"
    run -2 meter solid --sweep level=0:1:2 sheet.mp4
    assert_empty "$(ls)"
}
