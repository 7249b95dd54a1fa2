#!/usr/bin/env bats
# --expect, --tolerance and --diff.
load helpers
load time

@test "a picture matches itself in every lossless format" {
    for format in png ppm pfm exr npy; do
        meter ramp -s level=3 --tonemap aces --exposure -1 ref.$format
        run -0 --separate-stderr meter ramp -s level=3 --tonemap aces --exposure -1 --expect ref.$format --tolerance 0
        assert_equal "$output" "ref.$format: matches: largest difference 0 levels; 0 of 8 pixels differ; PSNR inf dB"
    done
}

@test "the three measures follow their formulas, and --diff draws the place" {
    meter solid -s level=0.2 ref.png
    run -1 --separate-stderr meter speck -s level=0.2 --expect ref.png --diff diff.png out.png
    # One pixel in 8 is off by 51: 10 log10(255^2 * 8 / 51^2).
    assert_equal "$output" "ref.png: differs: largest difference 51 levels at 1,1; 1 of 8 pixels differ; PSNR 23.01 dB"
    assert_stderr "diff.png shows where"
    assert_equal "$(pngprobe pixels diff.png | grep -v ,17,17,17)" 1,1,255,0,0
    assert_pixel out.png 1,1 0,0,0
    run -1 --separate-stderr meter speck -s level=0.2 --expect ref.png --json
    assert_equal "${#lines[@]}" 1
    assert_near "$(member status) $(member largest_difference) $(member differing_pixels) $(member psnr)" "1 51 1 23.01" 0.01
}

@test "the tolerance is 1 level unless it is given, whatever the depth" {
    meter solid -s level=0.4 ref.png
    run -0 meter solid -s level=0.404 --expect ref.png
    run -1 meter solid -s level=0.404 --expect ref.png --tolerance 0
    run -1 meter solid -s level=0.408 --expect ref.png
    run -0 meter solid -s level=0.408 --expect ref.png --tolerance 2
    meter solid -s level=0.4 --depth 16 deep.png
    run -0 meter solid -s level=0.401 --expect deep.png --tolerance 0.3
    run -1 meter solid -s level=0.401 --expect deep.png --tolerance 0.2
}

@test "an integer reference is clamped, and a float one is not" {
    meter solid -s level=2 ref.png
    meter solid -s level=2 ref.pfm
    run -0 meter solid -s level=3 --expect ref.png
    run -1 meter solid -s level=3 --expect ref.pfm
    assert_output "255 levels"
}

@test "NaN matches only NaN" {
    meter faulty nan.pfm
    run -0 meter faulty --expect nan.pfm
    run -1 meter solid --expect nan.pfm --tolerance 1000 --json
    assert_equal "$(member largest_difference)" null
}

@test "alpha counts, and grey does not hide colour" {
    meter solid -s level=0.4 --alpha ref.png
    run -0 meter solid -s level=0.4 --alpha --expect ref.png
    run -1 meter solid -s level=0.8 -s tint=0.5 --alpha --expect ref.png
    printf 'P2 4 2 255 102 102 102 102 102 102 102 102\n' >grey.pgm
    run -0 meter solid -s level=0.4 --expect grey.pgm
    run -1 meter solid -s level=0.4 --alpha --expect grey.pgm
    run -1 meter solid -s level=0.4 -s tint=1,1,0.97 --expect grey.pgm
}

@test "an unreadable reference is exit 2 before any render, and another size is exit 1" {
    echo text >text.png
    for reference in missing.png text.png; do
        run -2 runcl "$CASES/endless.cl" --expect $reference
        assert_output $reference
    done
    meter solid --size 5x2 ref.png
    run -1 meter solid --expect ref.png
    assert_output "it is 5x2, and the picture is 4x2"
}

@test "the reference is never overwritten, and senseless combinations are refused" {
    meter solid f1.png
    cp f1.png f0.png
    run -2 meter clock --expect f1.png f1.png
    run -2 meter clock --expect f1.png --diff f1.png
    run -2 meter clock --frames 2 --expect f%d.png --diff f1.png
    assert_solid f1.png 255,255,255
    run -2 meter clock --diff diff.png out.png
    run -2 meter clock --expect f1.png --show
    run -2 meter clock --expect f1.png -
    run -2 meter clock --expect f%d.png --frames 2 --checkpoint saved g%d.png
}

@test "frames are held against numbered references" {
    meter clock --frames 2:5 f%02d.pfm
    run -0 --separate-stderr meter clock --frames 2:5 --expect f%02d.pfm
    assert_equal "${#lines[@]}" 3
    { cat "$METER" && echo "#pragma runcl frames 2:5"; } >film.cl
    cp f02.pfm f03.pfm
    run -1 runcl film.cl --expect f%02d.pfm --diff d%d.png
    assert_output "f03.pfm: differs" "f04.pfm: matches" "1 of 3 frames differ"
    assert_solid d3.png 255,0,0
    run -2 meter clock --frames 2:6 --expect f%02d.pfm
    assert_output f05.pfm
    refute_output matches
}

# holds_brightness REFERENCE COMMAND...: other seeds pass, and 5% more or less light fails.
holds_brightness() {
    local seed
    for seed in 1 2 3; do run -0 "${@:2}" --seed $seed --expect "$1"; done
    run -1 "${@:2}" --seed 4 --exposure 0.0704 --expect "$1"
    run -1 "${@:2}" --seed 5 --exposure -0.074 --expect "$1"
}

@test "with samples, noise is allowed for, against a noisy reference and a smooth one" {
    for curve in none srgb reinhard aces; do
        options=(firefly -s level=0.6 --size 96x96 --tonemap "$curve")
        meter "${options[@]}" --samples 64 noisy.png
        holds_brightness noisy.png meter "${options[@]}" --samples 64
        meter solid -s level=0.33 --size 96x96 --tonemap "$curve" smooth.png # 0.6 * (0.002 * 25 + 0.5)
        holds_brightness smooth.png meter "${options[@]}" --samples 64
    done
}

@test "and against floats" {
    meter uniform -s level=20 --size 64x64 --samples 16 ref.exr
    run -0 meter uniform -s level=20 --size 64x64 --samples 16 --seed 1 --expect ref.exr --json
    assert_that "$(member differing_pixels) > 4000 && $(member brightness_allowed) < 0.03"
    run -1 meter uniform -s level=20 -s tint=1,1,1.05 --size 64x64 --samples 16 --seed 1 --expect ref.exr
}

@test "the path tracer passes with another seed, and fails with other light or glass" {
    options=("$EXAMPLES/pathtracer.cl" --size 128x96 --samples 16)
    runcl "${options[@]}" ref.png
    holds_brightness ref.png runcl "${options[@]}"
    run -1 runcl "${options[@]}" --seed 1 -s glass_index=1 --expect ref.png
}

@test "samples excuse nothing where there is no noise" {
    meter solid ref.png
    run -1 meter speck --samples 16 --expect ref.png
}

@test "transparency counts on either side, and colour that neither side shows does not" {
    echo 'kernel void render(float hidden, float alpha, global float4 *out) {
        out[get_global_id(0)] = get_global_id(0) % 2 ? (float4)(hidden, 0, 0, alpha) : (float4)(1); }' >veil.cl
    veil() { runcl -q --size 4x2 veil.cl -s "hidden=$1" -s "alpha=$2" "${@:3}"; }
    veil 0 0 opaque.png
    veil 0 0 --alpha clear.png
    for samples in --seed=0 --samples=4; do
        run -1 veil 0 0 --alpha $samples --expect opaque.png
        assert_output "4 of 8 pixels differ"
        run -1 veil 0 0 $samples --expect clear.png
        run -0 veil 1 0 --alpha $samples --expect clear.png
        run -1 veil 1 0.004 --alpha $samples --expect clear.png
        run -0 veil 0 1 --alpha $samples --expect opaque.png
    done
}

@test "a reference with an unusual white is compared after the tone curve" {
    echo 'kernel void render(global float3 *out) { out[0] = 0.5f; }' >grey.cl
    printf 'P2 1 1 1000 735\n' >encoded.pgm # 0.5 in sRGB
    printf 'P2 1 1 1000 500\n' >light.pgm
    run -0 runcl --size 1x1 --tonemap srgb grey.cl --expect encoded.pgm
    run -1 runcl --size 1x1 --tonemap srgb grey.cl --expect light.pgm
}
