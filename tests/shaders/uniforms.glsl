// A uniform of each type, with its value from a pragma, from its declaration or from the test.
#pragma runcl param gain=2.5 range=0:4 help="How bright"
#pragma runcl param tint=#ff0033
#pragma runcl param cell=-3,4
#pragma runcl param is_on=1
#pragma runcl param turn=1,2,3,4
#include "cases.glsl"

struct Lamp { vec2 place; int count; };
uniform float gain, list[3], declared = 1.5, overruled = 1.5, unused;
uniform vec2 pair;
uniform vec3 tint;
uniform vec4 quad;
uniform int lowest, buffer;
uniform uint highest;
uniform ivec2 cell;
uniform uvec3 sides;
uniform bool is_on;
uniform bvec2 flags;
uniform mat2 turn;
uniform Lamp lamp;

void cases() {
    SHOW(vec4(gain, tint)); // 2.5, 1, 0, 0.2
    SHOW(vec4(pair, cell)); // 0.5, -1, -3, 4
    SHOW(quad); // 1, 2, 3, 4
    SHOW(vec4(halves(lowest), halves(highest))); // 0x8000, 1, 0xffff, 0xfffe
    SHOW(vec4(sides, buffer)); // 5, 6, 7, 8
    SHOW(vec4(is_on, !is_on, flags)); // 1, 0, 0, 1
    SHOW(vec3(turn * vec2(1, 10), list[x])); // 31, 42, [7, 8, 0, 0, 0][x]
    SHOW(vec3(lamp.place, lamp.count)); // 0.5, 2, -3
    SHOW(vec2(declared, overruled)); // 1.5, 9
}
