#!/usr/bin/env bats
# Exposure, tone curves, --aa and --shutter.
# shellcheck disable=SC2317 # each_transfer calls the functions
load helpers
load time

# assert_curve NAME STOPS WHITE: out.png, a ramp from 0 to 6, follows the curve. The formulas are those of
# IEC 61966-2-1, of Reinhard and others (2002), and of Narkowicz's fit to ACES.
assert_curve() {
    pngprobe pixels out.png | awk -F, -v curve="$1" -v stops="$2" -v white="$3" '
        {
            x = 6 * $1 / 1999 * 2 ^ stops
            if (curve == "reinhard") x = x / (1 + x)
            if (curve == "aces") x = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)
            if (x > 1) x = 1
            if (curve != "none") x = x <= 0.0031308 ? 12.92 * x : 1.055 * x ^ (1 / 2.4) - 0.055
            if (($3 - x * white) ^ 2 > (0.5 + white * 4e-6) ^ 2) { print curve, $0, x * white; bad++ }
        }
        END { exit bad || NR != 2000 }'
}

@test "tone curves and exposure follow their formulas, in 8 and 16 bits" {
    check() {
        for curve in none srgb reinhard aces; do
            for stops in 0 -2.5; do
                meter ramp -s level=6 --size 2000x1 --tonemap "$curve" --exposure "$stops" out.png
                assert_curve "$curve" "$stops" 255
            done
            meter ramp -s level=6 --size 2000x1 --tonemap "$curve" --exposure -1 --depth 16 out.png
            assert_curve "$curve" -1 65535
        done
    }
    each_transfer check
}

@test "levels.cl with --tonemap srgb has 188 as its second pixel" {
    runcl --size 6x1 --tonemap srgb "$CASES/levels.cl" out.png
    assert_equal "$(pngprobe pixels out.png | cut -d, -f3 | xargs)" "0 188 255 255 255 0"
}

@test "a PNG is tagged sRGB if, and only if, it is tone-mapped" {
    for curve in srgb reinhard aces; do
        meter solid --tonemap $curve out.png
        grep -qa sRGB out.png
    done
    meter solid --tonemap srgb --frames 2 f%d.png
    grep -qa sRGB f1.png
    meter solid --exposure 1 out.png
    run -1 grep -qa sRGB out.png
}

@test "float formats ignore the curve and the exposure" {
    check() {
        meter solid -s level=7.5 --tonemap aces --exposure 3 out.raw
        assert_floats out.raw "7.5 7.5 7.5"
    }
    each_transfer check
}

@test "alpha passes by the curve and the exposure" {
    meter solid -s level=0.25 --alpha --tonemap srgb --exposure 1 out.png
    assert_solid out.png 188,188,188,64
}

@test "--aa averages light, before the curve and the clamp" {
    check() {
        meter checker --aa 2 --tonemap srgb out.png
        assert_solid out.png 188,188,188
        meter checker -s level=1.6 --aa 2 --samples 3 out.png
        assert_solid out.png 204,204,204
    }
    each_transfer check
}

@test "with --aa the kernel sees the larger picture" {
    meter ramp -s level=7 --size 4x1 --aa 2 out.raw
    assert_floats out.raw "0.5 0.5 0.5 2.5 2.5 2.5 4.5 4.5 4.5 6.5 6.5 6.5" 1e-5
}

@test "--shutter spreads time evenly over its share of the frame" {
    meter clock --fps 2 --frame 3 --shutter 0.5 --samples 200 --stddev sd.raw out.raw
    assert_floats out.raw "1.625 0.5 3" 1e-5
    assert_floats sd.raw "0.07217 0 0" 1e-3 # 0.25 over the root of 12
    meter clock --fps 1 --shutter 1 --samples 200 --tonemap srgb out.png
    assert_solid out.png 188,255,0
}
