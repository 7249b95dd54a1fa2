#!/usr/bin/env bats
# What holds for the examples as a set.

load helpers

@test "the shaders and simulations pass --check" {
    require oclgrind
    for name in first gradient plasma mandelbrot spheres; do
        runcl --check --size 8x6 "$EXAMPLES/$name.cl"
    done
    runcl --check --size 6x4 --samples 2 "$EXAMPLES/pathtracer.cl"
    runcl --check --size 8x6 --buffer 'stars count=50' "$EXAMPLES/particles.cl"
    runcl --check --size 8x6 --buffer 'dish size=4x3' "$EXAMPLES/reaction_diffusion.cl"
    { printf 'P6 21 5 255\n' && head -c 315 /dev/zero | tr '\0' d; } >flat.ppm
    runcl --check -s photo=flat.ppm "$EXAMPLES/blur.cl"
}

@test "each example gives PoCL's picture on another driver, within its stated tolerance" {
    runcl --list | grep -qi -e pocl -e portable || skip "needs PoCL"
    runcl -q --json --size 1x1 "$CASES/unguarded.cl" device.png | grep -qiv -e pocl -e portable ||
        skip "needs a default device that is not PoCL's"
    for example in "$EXAMPLES"/*.cl "$EXAMPLES"/{arcade,atlas,pond}.glsl; do
        name=$(basename "${example%.*}")
        frame=()
        [ "$name" != fluid ] || frame=(--frame 60) # its first frame shows only the nozzles
        [ "$name" != pond ] || frame=(--frame 60)  # and this one's no waves
        runcl -q "${frame[@]}" "$example" here.png
        runcl -q "${frame[@]}" -d pocl "$example" pocl.png
        echo "# $name: $(largest_difference here.png pocl.png) levels, $(psnr here.png pocl.png) dB" >&3
        case $name in
        first | gradient | plasma | blur | grayscale | resize | tonemap | add_noise | histogram)
            assert_same_picture here.png pocl.png 1 ;;
        contours) assert_same_picture here.png pocl.png 16 ;;
        volume) assert_psnr here.png pocl.png 45 ;;
        *) assert_psnr here.png pocl.png 40 ;;
        esac || echo "$name" >>apart
    done
    [ ! -e apart ] || fail "out of tolerance:" "$(cat apart)"
}
