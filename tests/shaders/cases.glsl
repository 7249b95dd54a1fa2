// The frame of a shader with one case a line, such as
//     SHOW(abs(x - 2)); // abs(x - 2)
// Each has a row, from the bottom up, for x from 0 to 4. The comment is Python, for tests/glsl_cases.py.
#pragma runcl param one=1
#pragma runcl alpha
uniform int one;

// No compiler can fold these. With MASKED they take a derivative, so each function that uses one has masks.
#ifdef MASKED
#define ONE (one * int(dFdx(gl_FragCoord.x)))
#else
#define ONE one
#endif
#define ZERO (ONE - 1)

int x, row;
float f; // x / 4 - 0.4, from -0.4 to 0.6
vec4 shown;

vec4 widen(float a) { return vec4(a, 0, 0, 0); }
vec4 widen(int a) { return vec4(a, 0, 0, 0); }
vec4 widen(uint a) { return vec4(a, 0, 0, 0); }
vec4 widen(bool a) { return vec4(a, 0, 0, 0); }
vec4 widen(vec2 a) { return vec4(a, 0, 0); }
vec4 widen(vec3 a) { return vec4(a, 0); }
vec4 widen(vec4 a) { return a; }
#define SHOW(value) if (row-- == 0) shown = widen(value)

// A float cannot hold all 32 bits.
vec2 halves(uint a) { return vec2(a >> 16, a & 0xffffu); }
vec2 halves(int a) { return halves(uint(a)); }

void cases();

void mainImage(out vec4 color, vec2 place) {
    x = int(place.x), row = int(place.y) * ONE, f = float(x) / 4. - 0.4;
    cases();
    color = shown;
}
