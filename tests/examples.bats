#!/usr/bin/env bats
# The first examples, each against a formula or an invariant.

load helpers

# example NAME OUTPUT [OPTION...]
example() {
    runcl -q "${@:3}" "$EXAMPLES/$1.cl" "$2"
}

# each_pixel W H 'AWK': runs it for each pixel, with its column i, its row j, and its rc_position x, y.
each_pixel() {
    awk -v w="$1" -v h="$2" "BEGIN { pi = atan2(0, -1); for (j = 0; j < h; j++) for (i = 0; i < w; i++) {
        x = (2 * i + 1 - w) / h; y = (h - 2 * j - 1) / h; $3 } }"
}

@test "gradient.cl and first.cl follow their formulas" {
    example gradient out.raw --size 5x3
    assert_floats out.raw "$(each_pixel 5 3 'print (i + 0.5) / w, (j + 0.5) / h, 1 - (i + 0.5) / w')" 2e-6
    example first out.raw --size 5x3 --time 2
    assert_floats out.raw "$(each_pixel 5 3 'for (c = 0; c < 3; c++)
        print 0.5 + 0.5 * cos(6 * sqrt(x * x + y * y) - 2 + 0.8 * c)')" 1e-5
    assert_equal "$(wc -l <"$EXAMPLES/first.cl")" 5
}

@test "plasma.cl is a sum of waves without its warp, and loops with it" {
    example plasma out.raw --size 8x6 -s warp=0 -s scale=1
    assert_floats out.raw "$(each_pixel 8 6 'a = pi / 2 * (sin(x) + sin(y) + sin(x + y))
        print 0.55 + 0.45 * cos(a), 0.42 + 0.42 * cos(a + 0.24 * pi), 0.5 + 0.3 * cos(a + 0.64 * pi)')" 2e-5
    for time in 0 3 8; do example plasma "$time.png" --size 64x48 --time "$time"; done
    assert_same_picture 0.png 8.png 1
    assert_different_picture 0.png 3.png
}

@test "mandelbrot.cl is black where the iteration stays bounded in double precision" {
    example mandelbrot out.raw --size 40x30 --aa 1 -s center=-0.5,0.25 -s zoom=1 -s iterations=30
    assert_near "$(floats out.raw | paste - - - | awk '{ print $1 + $2 + $3 == 0 }')" \
        "$(each_pixel 40 30 'a = b = 0
            for (n = 0; n < 30 && a * a + b * b <= 256; n++) {
                t = a * a - b * b + x - 0.5; b = 2 * a * b + y + 0.25; a = t
            }
            print (a * a + b * b <= 256)')"
}

@test "spheres.cl mirrors the zenith in the top of its globe, and repeats after a fifth of a turn" {
    example spheres out.raw --size 1x1 --aa 1 -s eye=0,5,0
    # 0.7 of the sky, and 0.02 of the sun (at a cosine of 0.655) and the ambient light.
    assert_floats out.raw '0.0796 0.1618 0.4058' 0.005
    for time in 0 0.6 1.256637; do example spheres "$time.png" --size 48x36 --aa 1 --time "$time"; done
    assert_psnr 0.png 1.256637.png 40
    assert_that "$(psnr 0.png 0.6.png) < 25"
}

@test "blur.cl turns a dot into a Gaussian, across the border of two work-groups" {
    { printf 'P6 21 15 255\n' && head -c $((3 * 136)) /dev/zero && printf '\377\377\377' &&
        head -c $((3 * 178)) /dev/zero; } >dot.ppm
    example blur out.raw -s photo=dot.ppm -s sigma=1.5
    assert_floats out.raw "$(each_pixel 21 15 'g = exp(-((i - 10) ^ 2 + (j - 6) ^ 2) / 4.5) / (4.5 * pi)
        print g, g, g')" 5e-5
}

@test "blur.cl keeps a flat picture flat up to its edges, and has a picture of its own" {
    { printf 'P6 50 7 255\n' && head -c 1050 /dev/zero | tr '\0' d; } >flat.ppm
    example blur flat.png -s photo=flat.ppm -s sigma=16
    assert_solid flat.png 100,100,100
    example blur default.png
    assert_size default.png 600x400
}

@test "reaction_diffusion.cl settles where the equations have their steady state, and else keeps growing" {
    local dish=(--size 8x6 --buffer 'dish size=64x48')
    example reaction_diffusion out.raw "${dish[@]}" -s feed=0.06 -s kill=0.055
    # There, v = (f + sqrt(f^2 - 4 f (f + k)^2)) / (2 (f + k)), which is drawn between two colours.
    assert_floats out.raw "$(each_pixel 8 6 'level = (0.06 + sqrt(0.0036 - 0.24 * 0.115 ^ 2)) / 0.23 / 0.42
        lit = 1 / sqrt(1.41); t = 5 * level - 4; k = (0.35 + 0.7 * lit) / 255; gloss = 0.35 * level * lit ^ 30
        print 255 * k + gloss, (156 + 72 * t) * k + gloss, (108 + 80 * t) * k + gloss')" 1e-3
    example reaction_diffusion 0.png "${dish[@]}"
    example reaction_diffusion 20.png "${dish[@]}" --frame 20
    assert_different_picture 0.png 20.png
}

@test "particles.cl loses no light, and half an orbit takes each star to the opposite side" {
    for frame in 0 10 30; do
        example particles "$frame.raw" --size 32x32 --buffer 'stars count=2000' -s zoom=0.3 -s period=2 \
            --frame "$frame"
    done
    floats 30.raw | paste - - - | tac | tr '\t' '\n' >turned
    read -r light later moved apart < <(paste <(floats 0.raw) <(floats 10.raw) turned | awk '
        { light += $1; later += $2; moved += ($1 - $2) ^ 2; apart += ($1 - $3) ^ 2 }
        END { print light, later, moved, apart }')
    assert_that "$light > 1 && ($later / $light - 1) ^ 2 < 1e-6"
    assert_that "$apart < $moved / 1000"
}
