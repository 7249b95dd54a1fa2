#!/usr/bin/env bats
# examples/pathtracer.cl, on scenes whose pictures are known.

load helpers

# trace SCENE [OPTION...], into out.raw.
trace() {
    runcl -q --size 48x36 --preset "$ROOT/tests/kernels/library/$1.json" -s brightest=1000 -s bounces=256 \
        "${@:2}" "$EXAMPLES/pathtracer.cl" out.raw
}

# In furnace.json, every sphere emits just what it absorbs of the light (1, 2, 4). That light is then in
# balance, and all that can be seen anywhere: on matte, mirror and glass, on lamps and on the walls.
# Prints the mean of picture / (1, 2, 4) and its root mean square error.
furnace() {
    trace furnace "$@"
    floats out.raw | awk '{ v = $1 / 2 ^ ((NR - 1) % 3); sum += v; squares += (v - 1) ^ 2 }
        END { print sum / NR, sqrt(squares / NR) }'
}

@test "a furnace neither gains nor loses light" {
    read -r mean error < <(furnace --samples 256)
    assert_near "$mean" 1 0.004
    assert_that "$error < 0.06"
}

@test "the error falls as one over the root of the samples" {
    read -r _ few < <(furnace --samples 4 --seed 1)
    read -r _ more < <(furnace --samples 16 --seed 2)
    read -r _ most < <(furnace --samples 64 --seed 3)
    assert_that "$few / $more > 1.8 && $few / $more < 2.2 && $more / $most > 1.8 && $more / $most < 2.2"
}

@test "a floor under a lamp has the brightness that the inverse square law gives" {
    # colour * emission * (radius / distance)^2 * cosine, straight below and then 3 to the side.
    trace lamp --size 1x1 --samples 256 -s eye=0,1,1 -s target=0,0,0 -s fov=10
    assert_floats out.raw '0.2 0.5 0.8' 0.003
    trace lamp --size 1x1 --samples 256 -s eye=3,0.1,0.1 -s target=3,0,0 -s fov=10
    assert_floats out.raw '0.1024 0.256 0.4096' 0.008
}

@test "the default scene is a lit box, red on the left and green on the right" {
    runcl -q --size 64x48 --samples 16 "$EXAMPLES/pathtracer.cl" box.png
    IFS=', ' read -r red green _ < <(pngprobe mean box.png 0,12,8,20)
    assert_that "$red > 100 && $red > 2 * $green"
    IFS=', ' read -r red green _ < <(pngprobe mean box.png 56,12,8,20)
    assert_that "$green > 100 && $green > 1.5 * $red"
    assert_pixel box.png 32,8 255,255,255
}
