#!/usr/bin/env bats
# examples/volume.cl, against Beer and Lambert's law and against itself by other routes.

load helpers

# volume OUTPUT [OPTION...]
volume() {
    runcl -q --size 64x48 "${@:2}" "$EXAMPLES/volume.cl" "$1"
}

# slab [OPTION...]: one ray along z, through 8x8x4 voxels of 0.4 and so a thickness of 1, before a white wall.
# The transfer function makes that a red fog of density 2.
slab() {
    head -c 256 /dev/zero | tr '\0' f >slab.raw
    echo '[{"value": 0, "density": 0, "color": "#ff0000"},
           {"value": 1, "density": 5, "color": "#ff0000"}]' >red.json
    printf 'P3 1 1 255 255 255 255\n' >white.ppm
    volume out.raw --size 1x1 -s 'volume=slab.raw size=8x8x4 type=u8' -s background=white.ppm -s eye=0,0,3 \
        -s transfer=red.json "$@"
}

# assert_optical_depth DEPTH: the fog makes up for the red that it takes from the wall.
assert_optical_depth() {
    assert_floats out.raw "$(awk "BEGIN { print 1, exp(-($1)), exp(-($1)) }")" 5e-4
}

# box_mesh X Y Z: from the centre to that corner.
box_mesh() {
    printf 'v %s\n' {-,}"$1 "{-,}"$2 "{-,}"$3"
    printf 'f %s\n' '1 2 4 3' '5 7 8 6' '1 5 6 2' '3 4 8 7' '1 3 7 5' '2 6 8 4'
}

@test "a uniform slab follows Beer and Lambert's law at any sampling rate" {
    for rate in 0.3 1 7; do
        slab -s rate="$rate"
        assert_optical_depth 2
    done
    slab -s density=0.25
    assert_optical_depth 0.5
    slab -s eye=1,0,2
    assert_optical_depth 'sqrt(5)'
    slab -s eye=0,0,0.25
    assert_optical_depth 1.5
}

@test "the window moves values along the transfer function, and the spacing stretches the volume" {
    slab -s window=0.3,0.8
    assert_optical_depth 1
    slab -s spacing=1,1,1.5
    assert_optical_depth 3
}

@test "rays enter and leave by a hull, from outside it or inside" {
    box_mesh 0.9 0.7 0.2 >thin.obj
    slab -s hull=thin.obj -s eye=1,0,2
    assert_optical_depth '0.4 * sqrt(5)'
    slab -s hull=thin.obj -s eye=0.05,0,0.1
    assert_optical_depth '0.3 * sqrt(5)'
}

@test "a cube mesh gives the same picture as the box" {
    box_mesh 1 1 1 >cube.obj
    local filled=(-s 'window=-0.22,1' -s 'eye=2.1,1.3,3.7') # fog right up to the faces
    volume box.png "${filled[@]}"
    volume cube.png "${filled[@]}" -s hull=cube.obj
    assert_same_picture box.png cube.png 1
}

@test "two sampling rates give the same picture" {
    volume usual.png
    volume fine.png -s rate=11
    assert_psnr usual.png fine.png 42
    volume empty.png -s density=0
    assert_that "$(psnr usual.png empty.png) < 20"
}

@test "skipping empty space changes nothing, even round a lone voxel in a block's corner" {
    { head -c $((8 * 19 * 17 + 7 * 19 + 8)) /dev/zero && printf '\377' && head -c 4000 /dev/zero; } |
        head -c $((19 * 17 * 13)) >dot.raw
    local dot=(-s 'volume=dot.raw size=19x17x13 type=u8' -s 'eye=-2,1.5,-3' -s fov=12)
    for skip in 0 1; do
        volume "orbital$skip.png" -s skip="$skip"
        volume "dot$skip.png" -s skip="$skip" "${dot[@]}"
    done
    assert_same_picture orbital0.png orbital1.png
    assert_same_picture dot0.png dot1.png
    volume empty.png -s density=0
    assert_that "$(largest_difference dot1.png empty.png) > 50"
}

@test "the gradient lights the side of a ball that faces the light" {
    printf '%b' "$(awk 'BEGIN {
        for (z = -7.5; z < 8; z++) for (y = -7.5; y < 8; y++) for (x = -7.5; x < 8; x++)
            printf "\\0%o", 255 * exp(-(x * x + y * y + z * z) / 30) }')" >ball.raw
    volume ball.png -s 'volume=ball.raw size=16x16x16 type=u8' -s light=1,0,0
    left=$(pngprobe mean ball.png 0,0,32,48) right=$(pngprobe mean ball.png 32,0,32,48)
    assert_that "${right%%,*} > 1.3 * ${left%%,*}"
}

@test "the background shows where the volume is empty" {
    printf 'P3 2 1 255  255 128 0  0 64 255\n' >wall.ppm
    volume out.png -s background=wall.ppm
    assert_pixel out.png 0,0 255,128,0
    assert_pixel out.png 63,47 0,64,255
}

@test "volume.cl passes --check" {
    require oclgrind
    { head -c 600 /dev/zero && head -c 48 /dev/zero | tr '\0' f; } >small.raw
    box_mesh 0.9 0.7 0.8 >hull.obj
    runcl --check --size 6x4 -s 'volume=small.raw size=6x6x18 type=u8' -s hull=hull.obj -s rate=1 -s fov=12 \
        "$EXAMPLES/volume.cl"
}
