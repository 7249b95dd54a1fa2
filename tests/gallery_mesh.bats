#!/usr/bin/env bats
# examples/mesh.cl, against a furnace and formulas for a floor under a sky.

load helpers

# mesh OUTPUT [OPTION...]
mesh() {
    runcl -q --size 32x24 "${@:2}" "$EXAMPLES/mesh.cl" "$1"
}

mean() {
    floats "$1" | awk '{ sum += $1 } END { print sum / NR }'
}

# scraps COUNT [SCALE [SHIFT]]: an OBJ of scattered triangles. Their sizes span a factor of 300, every fifth
# comes twice, and every seventh has no area.
scraps() {
    awk -v count="$1" -v scale="${2:-1}" -v shift="${3:-0}" '
        function draw() { state = (state * 75 + 74) % 65537; return state / 32768 - 1 }
        BEGIN {
            for (i = 1; i <= count; i++) {
                size = i < 3 ? 1 : 0.3 * 10 ^ (draw() - 1)
                for (axis = 0; axis < 3; axis++) centre[axis] = draw()
                for (corner = 0; corner < 3 && i % 5; corner++) {
                    printf "v"
                    for (axis = 0; axis < 3; axis++)
                        printf " %.9g", shift + scale * (centre[axis] + size * draw())
                    print ""
                }
                print i % 7 ? "f -1 -2 -3" : "f -1 -1 -3"
            }
        }'
}

@test "a white mesh vanishes in a furnace, as paint, varnish or metal, and a grey one does not" {
    printf 'P3 1 1 1  1 1 1\n' >white.ppm
    local furnace=(-s sky=white.ppm -s ground=0 -s bounces=256 -s brightest=100000 -s fov=20 --samples 64)
    for finish in '0 1' '0 1.5' '0.5 1.5' '1 1'; do
        mesh out.raw "${furnace[@]}" -s color=1,1,1 -s metal="${finish% *}" -s varnish="${finish#* }"
        assert_near "$(mean out.raw)" 1 0.01
    done
    mesh out.raw "${furnace[@]}" -s color=0.5,0.5,0.5
    assert_that "$(mean out.raw) < 0.7"
}

@test "a matte floor under one bright patch of sky is as bright as the integral says" {
    # Texel 5,2 of 16x8 is blended over a tent that is 2 texels wide each way.
    awk 'BEGIN { print "P2 16 8 1"; for (i = 0; i < 128; i++) print (i == 2 * 16 + 5) }' >patch.pgm
    printf 'v -1 0 0\nv 1 0 0\nv 0 0 0\nf 1 2 3\n' >nothing.obj
    expected=$(awk 'BEGIN { pi = atan2(0, -1); for (t = -0.9995; t < 1; t += 0.001) {
        a = (2.5 + t) * pi / 8; sum += (1 - sqrt(t * t)) * cos(a) * sin(a) * 0.001 * pi / 8
    }; print sum / 8 }')
    for turn in 0 100; do
        mesh out.raw -s mesh=nothing.obj -s sky=patch.pgm -s sky_turn="$turn" -s eye=0,3,1 -s varnish=1 \
            -s ground_color=1,1,1 --samples 128
        assert_near "$(awk "BEGIN { print $(mean out.raw) / $expected }")" 1 0.01
    done
}

@test "a mesh is centred and scaled, and may have z up" {
    local outline=(-s 'color=0,0,0' -s varnish=1 -s ground=0 --samples 8)
    scraps 200 >near.obj
    scraps 200 1000 -7000 | awk '$1 == "v" { y = $3; $3 = -$4; $4 = y } 1' >far.obj
    mesh near.png "${outline[@]}" -s mesh=near.obj
    mesh far.png "${outline[@]}" -s mesh=far.obj -s z_up=1
    assert_psnr near.png far.png 45

    # A square then reaches from -1 to 1, which is a quarter of this view.
    printf 'P3 1 1 1  1 1 1\n' >white.ppm
    printf 'v 5 5 9\nv 5.1 5 9\nv 5.1 5.1 9\nv 5 5.1 9\nf 1 2 3 4\n' >square.obj
    mesh out.raw "${outline[@]}" -s mesh=square.obj -s sky=white.ppm --size 16x16 \
        -s eye=0,0,2 -s target=0,0,0 -s fov=90
    assert_near "$(mean out.raw)" 0.75 0.002
}

@test "mesh.cl passes --check" {
    require oclgrind
    scraps 11 >scraps.obj
    printf 'P3 2 1 9  9 5 1  1 2 3\n' >sky.ppm
    runcl --check --size 6x4 --samples 2 -s mesh=scraps.obj -s sky=sky.ppm -s metal=0.5 "$EXAMPLES/mesh.cl"
}
