#!/usr/bin/env bats
# What a shader is given: uniforms, channels and the other tabs.
load helpers
load glsl

# Writes ramp.npy, as shaders/sampling.glsl describes it.
make_ramp() {
    require_python
    "$PYTHON" -c 'import numpy as np
rows, columns = np.mgrid[3:-1:-1, :8]
np.save("ramp.npy", np.dstack([columns, rows, 32 * (rows + columns == 0)]).astype("f4"))'
}

# Shadertoy's uniforms, a row each.
write_clock() {
    image clock.glsl 'color = vec4[](vec4(iResolution, iSampleRate), vec4(iTime, iTimeDelta, iFrame, iFrameRate),
        iMouse, iDate, vec4(p, gl_FragCoord.xy))[4 - int(p.y)];' '#pragma runcl size 1x5' '#pragma runcl alpha'
}

@test "Shadertoy's uniforms follow the size, the clock and the mouse" {
    write_clock
    assert_drawn "1 5 1 44100  0 0.033333 0 30  0 0 0 0  2000 0 1 0  0.5 0.5 0.5 0.5" 1e-5 clock.glsl
    runcl -q --time 2 --fps 8 --frame 3 -s mouse=7,1,1 clock.glsl held.raw
    assert_floats held.raw "2.375 0.125 3 8  7 4 7 -4  2000 0 1 2.375" 0 4
    runcl -q -s mouse=7,1 clock.glsl released.raw
    assert_floats released.raw "7 4 -7 -4" 0 8
    runcl -q -s iMouse=1,2,3,4 -s iDate=2024,1,29,60 -s iTime=9 clock.glsl set.raw
    assert_floats set.raw "9 0.033333 0 30  1 2 3 4  2024 1 29 60" 1e-5 4
}

@test "iDate passes the end of a day, of a leap February and of a year" {
    write_clock
    local case
    for case in "86399.5 2000 0 1 86399.5" "86400 2000 0 2 0" "5097601 2000 1 29 1" "5184000 2000 2 1 0" \
        "31622400 2001 0 1 0" "-1 1999 11 31 86399"; do
        runcl -q --time "${case%% *}" clock.glsl date.raw
        assert_floats date.raw "${case#* }" 0 12
    done
}

@test "a uniform of any type is a parameter" {
    assert_cases "$SHADERS/uniforms.glsl" -s pair=0.5,-1 -s quad=1,2,3,4 -s lowest=-2147483647 -s highest=4294967294 \
        -s sides=5,6,7 -s buffer=8 -s flags=0,2 -s list=7,8 -s lamp=0.5,2,-3 -s overruled=9
}

@test "a uniform can be described, keyed and swept, and is asked for if it has no value" {
    image toy.glsl 'color = vec4(gain, level, 0, 1);' 'uniform float gain, level;' \
        '#pragma runcl param gain=0.2 range=0:4 help="How bright"'
    run -0 runcl toy.glsl --describe
    assert_output_matches 'float +gain +parameter = 0.2, range 0:4 +How bright'
    run -2 runcl toy.glsl out.png
    assert_output "'level'" "--set level="
    assert_drawn "0.2 2.5 0" 1e-6 --size 1x1 --key 'level 0=2 1=4' --fps 4 --frame 1 toy.glsl
    runcl -q --size 64x64 --sweep level=0.4:0.8:2 toy.glsl sheet.png
    run -0 pngprobe pixels sheet.png
    assert_output ",51,102,0" ",51,204,0"
}

@test "glslViewer's main, uniforms and samplers work" {
    make_ramp
    cat >viewer.frag <<'END'
#ifdef GL_ES
precision mediump float;
#endif
uniform vec2 u_resolution, u_mouse, u_tex0Resolution;
uniform float u_time;
uniform sampler2D u_tex0;
varying vec2 v_texcoord;
void main() {
    if (gl_FragCoord.x < 1.) gl_FragColor = vec4(u_resolution, u_mouse);
    else gl_FragColor = vec4(u_time, u_tex0Resolution.x, texture2D(u_tex0, v_texcoord).rg);
}
END
    assert_drawn "2 1 5 0.75  3 8 5.5 1.5" 1e-5 --size 2x1 --alpha --time 3 -s mouse=5,0.25 \
        -s 'u_tex0=ramp.npy filter=linear' viewer.frag
    run -2 runcl viewer.frag out.png
    assert_output u_tex0
}

@test "mainImage may be a macro, and a shader may have a version and an output of its own" {
    echo '#define mainImage(O, U) O = vec4(U, iResolution.x, 1)' >short.glsl
    assert_drawn "0.5 0.5 2  1.5 0.5 2" 0 --size 2x1 short.glsl
    printf '#version 300 es\nprecision highp float;\nout vec4 ink;\nvoid main() { ink = gl_FragCoord.yxww; }' >own.frag
    assert_drawn "1.5 0.5 1  0.5 0.5 1" 0 --size 1x2 own.frag
}

@test "every function of textures reads the texel and the level that it should" {
    make_ramp
    cp "$SHADERS/sampling.glsl" .
    assert_cases sampling.glsl
}

@test "buffers start at zero, run in their order, and are read as last finished" {
    assert_drawn "2 100 -1.5  2 100 -0.5" 0 --size 1x2 "$SHADERS/tabs/image.glsl"
    assert_drawn "8 106 -1.5  8 106 -0.5" 0 --size 1x2 --frame 3 "$SHADERS/tabs/image.glsl"
}

@test "a buffer's levels are those of this frame" {
    image a.glsl 'color = vec4(p.x < 1. && p.y < 1. ? 32 * (iFrame + 1) : 0, p, 0);'
    image toy.glsl 'color = textureLod(iChannel0, vec2(0), floor(p.x));' '#pragma runcl shader A=a.glsl' \
        '#pragma runcl input iChannel0=A filter=mipmap'
    runcl -q --size 8x4 --frames 2 toy.glsl frame%d.raw
    assert_floats frame1.raw "64 0.5 0.5  16 1 1  4 2 2  2 4 2  2 4 2" 1e-5
}

@test "Cube A is read in the direction in which it was drawn" {
    echo 'void mainCubemap(out vec4 color, vec2 p, vec3 origin, vec3 way) { color = vec4(way + origin, 1); }' >cube.glsl
    image toy.glsl 'vec3 way = vec3(2, -3, 6); int x = int(p.x);
        way = (x < 2 ? way : x < 4 ? way.yzx : way.zxy) * (x % 2 == 0 ? 1. : -1.);
        color = x < 6 ? texture(iChannel0, way) * 7. : vec4(textureSize(iChannel0, 0), iChannelResolution[0].x, 1);' \
        '#pragma runcl shader cube=cube.glsl' '#pragma runcl input iChannel0=cube'
    assert_drawn "2 -3 6  -2 3 -6  -3 6 2  3 -6 -2  6 2 -3  -6 -2 3  1024 1024 1024" 1e-3 --size 7x1 toy.glsl
}

@test "the keyboard tells which keys are held, pressed and toggled" {
    image toy.glsl 'for (int row = 0; row < 3; row++) color[row] = texelFetch(iChannel0, ivec2(39. + p.x, row), 0).x;' \
        '#pragma runcl input iChannel0=keyboard' '#pragma runcl size 2x1'
    assert_drawn "0 0 0  0 0 0" 0 toy.glsl
    assert_drawn "1 1 1  0 0 0" 0 -s keys=39 toy.glsl
    assert_drawn "1 0 1  1 0 1" 0 -s keys=40,39,0,0 --frame 1 toy.glsl
    runcl -q --fps 10 --frames 6 --key 'keys 0=0 0.1=39 0.3=0 0.4=39 0.5=0 step' toy.glsl frame%d.raw
    assert_equal "$(for frame in frame?.raw; do floats "$frame" 0 3 | tr -d '\n' && echo; done | xargs)" \
        "000 111 101 001 110 000"
}

@test "a channel that nothing feeds is black, with a warning that --strict counts" {
    image toy.glsl 'color = texture(iChannel1, p) + 0.2;'
    run -0 runcl --size 2x2 toy.glsl out.png
    assert_output "toy.glsl: iChannel1 is read" "-s iChannel1=FILE"
    assert_solid out.png 51,51,51
    run -1 runcl --size 2x2 --strict toy.glsl out.png
    assert_output "toy.glsl: iChannel1 is read"
}
