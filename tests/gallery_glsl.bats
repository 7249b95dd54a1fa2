#!/usr/bin/env bats
# The GLSL examples against Mesa's OpenGL, and against what geometry and physics say.

load helpers

# assert_like_mesa NAME DB. Mesa gets each parameter's default in a constant.
assert_like_mesa() {
    require glref
    sed -nE 's/^#pragma runcl param (\w+)=(\S+).*/const float \1 = float(\2);/p' "$EXAMPLES/$1.glsl" >plain.glsl
    grep -v -e '^#pragma runcl' -e '^uniform float' "$EXAMPLES/$1.glsl" >>plain.glsl
    # Mesa leaks in a driver that is unloaded before the report, so leaks.supp cannot name it.
    run env LSAN_OPTIONS=detect_leaks=0 glref llvmpipe 192 108 plain.glsl mesa.png
    [ "$status" -ne 3 ] || skip_without llvmpipe
    assert_status 0
    runcl -q --size 192x108 "$EXAMPLES/$1.glsl" ours.png
    assert_psnr ours.png mesa.png "$2"
}

@test "arcade.glsl gives Mesa's picture" {
    assert_like_mesa arcade 40
}

@test "atlas.glsl gives Mesa's picture" {
    assert_like_mesa atlas 40
}

@test "atlas.glsl draws a cone's coast in its place, and equally wide at any size" {
    require_python
    for height in 200 600; do
        for pen in 0 4; do
            runcl -q --size "$((height / 2))x$height" -s roughness=0 -s tide=0.1 -s pen=$pen "$EXAMPLES/atlas.glsl" \
                "$pen.png"
        done
        # The cone is 0.4 high with a slope of 0.5, so this coast is 0.3 of the picture above the middle. The
        # line is 1.5 pens wide, times the shader's 0.8, since fwidth() is exact for a slope along one axis.
        assert_near "$("$PYTHON" -c "
import numpy, PIL.Image
bare, drawn = (numpy.array(PIL.Image.open(f'{pen}.png'))[:$height // 2, $height // 4, 0] / 255 for pen in (0, 4))
rows = numpy.flatnonzero((bare - drawn) / (bare - 0.06) > 0.8)
rows = rows[rows > $height * 0.1] # below the border
print($height * 0.2 - (rows + 0.5).mean(), len(rows))")" "0 4" 0.5
    done
}

@test "pond.glsl's rings are round, and a period's travel apart" {
    require_python
    cp "$EXAMPLES"/pond_{common,waves}.glsl .
    { grep '^#pragma runcl \(shader\|input\)' "$EXAMPLES/pond.glsl" &&
        echo 'void mainImage(out vec4 color, vec2 at) { color = texelFetch(iChannel0, ivec2(at), 0).xxxx; }'; } >heights.glsl
    runcl -q --size 121x121 --frame 100 -s rain=0 -s iMouse=60.5,60.5,1,-1 heights.glsl heights.npy
    # 0.8 cells a frame for 15 frames, along an axis and along a diagonal.
    assert_near "$("$PYTHON" -c "
import numpy
heights = numpy.load('heights.npy').reshape(121, 121, -1)[60:, 60:, 0]
for ray, step in (heights[0, 8:48], 1), (heights.diagonal()[6:34], 2 ** 0.5):
    at = numpy.flatnonzero(ray[:-1] * ray[1:] < 0)
    print(2 * step * numpy.diff(at + ray[at] / (ray[at] - ray[at + 1])).mean())")" "12 12" 0.15
}

@test "pond.glsl shows its waves" {
    for rain in 0 2; do runcl -q --size 96x54 --frame 30 -s rain=$rain "$EXAMPLES/pond.glsl" $rain.png; done
    assert_that "$(psnr 0.png 2.png) < 40"
}
