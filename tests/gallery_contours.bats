#!/usr/bin/env bats
# examples/contours.cl against Cairo, and against areas that are known.

load formats

# fill SIZE DRAWING OUTPUT [OPTION...]: the drawing is a file or JSON.
fill() {
    runcl -q --size "$1" -s "drawing=$2" "${@:4}" "$EXAMPLES/contours.cl" "$3"
}

# assert_like_cairo WxH DRAWING [DB=40]
assert_like_cairo() {
    require cairofill
    cairofill "$2" "${1%x*}" "${1#*x}" cairo.png 0.01
    fill "$1" "$2" ours.png
    assert_psnr ours.png cairo.png "${3:-40}"
}

# tangles PATHS WIDTH HEIGHT REACH
tangles() {
    require python3
    python3 "$ROOT/tests/bench/drawings.py" "$@" >tangles.json
}

@test "contours.cl draws its poster as Cairo does, also on a page of another shape" {
    assert_like_cairo 960x640 "$EXAMPLES/data/poster.json" 50
    assert_like_cairo 201x333 "$EXAMPLES/data/poster.json" 45
}

@test "contours.cl keeps the order of 2,000 paths that cross themselves and each other" {
    tangles 2000 250 190 40
    assert_like_cairo 250x190 tangles.json
}

@test "contours.cl fills paths far larger than the picture, and far smaller than a tile" {
    tangles 40 200 150 3000
    assert_like_cairo 200x150 tangles.json
    tangles 3000 100 70 3
    assert_like_cairo 100x70 tangles.json
}

@test "contours.cl inverts a fill under either rule, with holes, and with no path" {
    local star='["M",60,-20],["L",105,110],["L",-15,30],["L",135,30],["L",15,110],["Z"],["L",90,5],["L",99,20]'
    cat >inverted.json <<END
[{"op":"NONZERO","color":"#ffe080","inverted":true},
 $star, {"op":"EVENODD","color":"#0040ffc0","inverted":true},
 ["M",500,500],["L",600,500],["L",500,600], {"op":"NONZERO","color":"#00ff0030","inverted":true},
 $star, ["M",50,40],["Q",60,90,70,40], {"op":"NONZERO","color":"#ff000080","inverted":true}]
END
    assert_like_cairo 120x100 inverted.json 45
}

@test "contours.cl covers each pixel by the exact area of a slanted edge" {
    fill 70x40 '[["M",-10,0.3],["L",90,37.3],["L",90,99],["L",-10,99],{"op":"NONZERO","color":"#000"}]' out.npy
    python_with_numpy <<'END'
edge = 0.3 + 0.37 * (10 + (np.arange(70 * 200) + 0.5) / 200)
above = np.clip(edge - np.arange(40)[:, None], 0, 1).reshape(40, 70, 200).mean(2)
assert_allclose(np.load('out.npy')[..., 0], above, atol=1e-4)
END
}

@test "contours.cl applies the rule inside a pixel, where signed areas would cancel or double" {
    local box='["M",0.25,0],["L",2.5,0],["L",2.5,1],["L",0.25,1]' ink='"color":"#000"'
    fill 3x1 "[$box,$box,{\"op\":\"NONZERO\",$ink}]" twice.raw
    assert_floats twice.raw '0.25 0.25 0.25  0 0 0  0.5 0.5 0.5' 1e-5
    fill 3x1 "[$box,$box,{\"op\":\"EVENODD\",$ink}]" undone.raw
    assert_floats undone.raw '1 1 1  1 1 1  1 1 1' 1e-5
    fill 1x1 "[[\"M\",0,0],[\"L\",1,1],[\"L\",0,1],[\"L\",1,0],{\"op\":\"NONZERO\",$ink}]" bow.raw
    assert_floats bow.raw '0.5 0.5 0.5' 1e-5
}

@test "contours.cl gives a parabola two thirds of its box, on clear paper" {
    fill 100x70 '[["M",5,65],["Q",50,-55,95,65],{"op":"EVENODD","color":"#ff8000"}]' out.npy \
        -s paper=#00000000 --alpha -s flatness=0.01
    python_with_numpy <<'END'
out = np.load('out.npy')
assert_allclose(out[..., 3].sum(), 90 * 60 * 2 / 3, atol=1.5)
assert_allclose(out[out[..., 3] > 0.01][:, :3] - [1, 128 / 255, 0], 0, atol=1e-4)
END
}

@test "contours.cl takes four launches for one path and for thousands" {
    require jq
    for paths in 1 3000; do
        tangles "$paths" 64 64 9
        assert_equal "$(fill 64x64 tangles.json out.png --profile --json | jq '[.passes[].launches] | add')" 4
    done
}

@test "contours.cl names a step that it does not know" {
    run fill 8x8 '[["M",0,0],["A",1,1]]' out.png
    assert_status 2
    assert_output "element 1" "'A'"
}

@test "contours.cl passes --check" {
    require oclgrind
    tangles 6 40 36 30
    runcl --check --size 40x36 -s drawing=tangles.json "$EXAMPLES/contours.cl"
}
