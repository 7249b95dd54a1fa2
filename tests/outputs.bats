# Which argument is the picture, how it holds its pixels, and the range that the kernel runs over.
load helpers
load arguments

export SOURCE=outputs.cl

# paints PIXEL KERNEL [OPTION...]: PIXEL is an awk expression of x and y for each pixel's samples.
paints() {
    runcl -q "$KERNELS/outputs.cl" out.png --kernel "${@:2}"
    local pixels
    pixels=$(pngprobe pixels out.png)
    assert_equal "$pixels" "$(awk -F, -v OFS=, "{ x = \$1; y = \$2; print x, y, $1 }" <<<"$pixels")"
}

@test "every type of output gives the same picture" {
    local kernel
    for kernel in floats bytes float3s float4s uchar4s ushort4s int4s words pixels float_image uint_image; do
        echo "$kernel"
        paints '10 * x, 20 * y, 200' "$kernel"
        assert_size out.png 7x5
    done
}

@test "--alpha keeps the fourth channel, if there is one" {
    local kernel
    for kernel in float4s uchar4s words float_image uint_image; do
        paints '10 * x, 20 * y, 200, 128' "$kernel" --alpha
    done
    refuses 'no fourth channel' float3s --alpha
    refuses 'no fourth channel' floats --alpha
}

@test "--layout says how a pixel is held" {
    paints '10 * x' gray --layout gray
    paints '10 * x, 20 * y, 200' four_bytes --layout rgba
    paints '200, 20 * y, 10 * x, 128' four_bytes --layout bgra --alpha
    paints '200, 20 * y, 10 * x' words --layout bgra
    paints '200, 20 * y, 10 * x' bytes --layout bgr
    paints '200, 20 * y, 10 * x' floats --layout bgr
    paints '200, 20 * y, 10 * x' float_image --layout bgra
}

@test "four values a pixel without --layout are caught, with the cure" {
    run runcl "$KERNELS/outputs.cl" out.png --kernel four_bytes --size 32x32
    assert_status 4
    assert_output '--layout rgba'
}

@test "--flip takes the bottom row first" {
    local kernel
    for kernel in floats uchar4s float_image; do
        paints '10 * x, 20 * (4 - y), 200' "$kernel" --flip
    done
}

@test "of two writable pointers, --out or the other's binding chooses" {
    refuses 'add --out first or --out second' two
    refuses '--buffer second' two --out first
    refuses "did you mean 'second'?" two --out secnod
    paints '0, 255, 0' two --buffer 'first count=3*width*height'
    paints '255, 0, 0' two --out first --buffer 'second count=3*width*height'
}

@test "a 2D range is exactly the picture, at odd and prime sizes" {
    local size
    for size in 1x1 7x5 97x3 1x61 33x17; do
        runcl -q "$KERNELS/outputs.cl" out.raw --kernel shape --size "$size"
        assert_equal "$(floats out.raw | paste - - - | cut -f1,2 | sort -u | tr '\t' x)" "$size"
        paints 51 unguarded --layout gray --size "$size"
        paints 51 unguarded --layout gray --size "$size" --local 8x4
    done
}

@test "a 1D range is padded to whole work-groups, and --range overrides" {
    shows '1 48 16' dimensions -s axis=0 --local 16
    shows '1 39 13' dimensions -s axis=0 --local 13
    shows '2 5' dimensions -s axis=1 --range 2d
    paints 51 unguarded --layout gray --range 1d
}

@test "--local is honoured or refused" {
    shows '12 10 3 5' shape --alpha --size 12x10 --local 3x5
    refuses 'work-groups of 4x4 do not divide 7x5' shape --local 4x4
    refuses 'make --local at most' floats --local 100000
}

@test "reqd_work_group_size is honoured" {
    paints 42 required --layout gray
    refuses 'requires work-groups of 4x2' required --local 8x8
}

@test "a local pointer has an element for each work-item, or as many as it is given" {
    shows '3 2 1 0 7 6 5 4' reverse --layout gray --local 4 -s skip=0
    shows '3 2 1 0 7 6 5 4' reverse --layout gray --local 4 -s skip=1000 -s tile=1004
    refuses 'fewer elements with --set tile=N' reverse -s skip=0 -s tile=1000000000
}
