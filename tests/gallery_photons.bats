#!/usr/bin/env bats
# examples/photons.cl, against conservation of energy and the formulas for a slab.

load helpers

setup() {
    common_setup
    # 8x8x4 voxels of 1: a slab that is 2 wide and 1 thick.
    head -c 256 /dev/zero | tr '\0' '\377' >slab.raw
}

# slab OUTPUT [OPTION...]
slab() {
    runcl -q -s 'cloud=slab.raw size=8x8x4 type=u8' --buffer 'photons count=40000' --samples 4 -s sun=0,0,1 \
        "${@:2}" "$EXAMPLES/photons.cl" "$1"
}

# fates [OPTION...]: sets unscattered, scattered and absorbed, each with a standard error below 0.0015.
fates() {
    slab fates.raw --kernel fates --size 1x1 "$@"
    read -r unscattered scattered absorbed < <(floats fates.raw | paste - - -)
}

mean() {
    floats "$1" | awk '{ sum += $1 } END { print sum / NR }'
}

@test "every photon leaves or is absorbed" {
    fates -s density=3 -s albedo=0.7
    assert_that "($unscattered + $scattered + $absorbed - 1) ^ 2 < 1e-10"
    assert_that "$scattered > 0.1 && $absorbed > 0.1"
    fates -s density=3 -s albedo=1
    assert_that "($unscattered + $scattered - 1) ^ 2 < 1e-10 && $absorbed == 0"
    fates -s density=3 -s albedo=0
    assert_that "($unscattered + $absorbed - 1) ^ 2 < 1e-10 && $scattered == 0"
}

@test "the unscattered share follows Beer and Lambert's law" {
    for density in 0 0.5 2; do
        fates -s density="$density"
        assert_near "$unscattered" "$(awk "BEGIN { print exp(-$density) }")" 0.006
    done
    fates -s density=0.5 -s sun=-1,0,0
    assert_near "$unscattered" 0.3679 0.006
    # At 45 degrees, a third of the light crosses the whole thickness, and the rest an even spread of less.
    fates -s density=1 -s sun=1,0,1
    expected=$(awk 'BEGIN { d = sqrt(2); print (exp(-d) + 2 * (1 - exp(-d)) / d) / 3 }')
    assert_near "$unscattered" "$expected" 0.006
}

@test "the unscattered share follows each column of an uneven volume" {
    printf '\000\063\146\377\063\063\000\377' >uneven.raw # the columns' sums are 0.2, 0.4, 0.4 and 2
    fates -s 'cloud=uneven.raw size=2x2x2 type=u8' -s density=1
    assert_near "$unscattered" "$(awk 'BEGIN { print (exp(-0.2) + 2 * exp(-0.4) + exp(-2)) / 4 }')" 0.006
}

@test "a white cloud vanishes in a furnace, whichever way it scatters" {
    local furnace=(--size 16x12 -s 'sunlight=0,0,0' -s 'skylight=1,1,1' -s 'haze=1,1,1' -s density=4)
    for forward in -0.5 0 0.6; do
        slab white.raw "${furnace[@]}" -s albedo=1 -s forward="$forward" --samples 16
        assert_near "$(mean white.raw)" 1 0.025
    done
    slab grey.raw "${furnace[@]}" -s albedo=0.5
    assert_that "$(mean grey.raw) < 0.5"
}

@test "a dark slab sends back what single scattering and the phase function predict" {
    slab out.raw --size 8x8 -s eye=0,0,8 -s fov=4 -s sunlight=10,10,10 -s skylight=0,0,0 -s haze=0,0,0 \
        -s density=0.5 -s albedo=0.01 -s forward=-0.3 --samples 16
    assert_near "$(awk "BEGIN { back = (1 - 0.09) / (16 * atan2(1, 1) * 0.7 ^ 3)
        print $(mean out.raw) / (10 * 0.01 * back * (1 - exp(-1)) / 2) }")" 1 0.04
}

@test "the cloud converges as one over the root of the samples" {
    for samples in 2 32; do
        for seed in 1 2; do
            runcl -q --size 48x36 --buffer 'photons count=10000' --samples "$samples" --seed "$seed" \
                "$EXAMPLES/photons.cl" "$samples-$seed.raw"
        done
        paste <(floats "$samples-1.raw") <(floats "$samples-2.raw") |
            awk '{ sum += ($1 - $2) ^ 2 } END { print sqrt(sum) }' >"$samples.error"
    done
    assert_near "$(awk "BEGIN { print $(cat 2.error) / $(cat 32.error) }")" 4 1.2
}

@test "photons.cl passes --check" {
    require oclgrind
    runcl --check --size 4x3 --samples 2 -s 'cloud=slab.raw size=8x8x4 type=u8' -s density=3 \
        --buffer 'photons count=16' "$EXAMPLES/photons.cl"
}
