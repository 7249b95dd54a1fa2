// Integers at the ends of their range, and the dialect that browsers accept.
#include "cases.glsl"

#define JOIN(a, b) (a 5 b)
#define NOTHING()
#if HW_PERFORMANCE >= 0 && defined(GL_ES) && __VERSION__ == 300
#define IS_BROWSER 1
#endif

precision mediump float;
struct packed { lowp float shared; };
const mat2 undo = inverse(mat2(2, 0, 0, 4)), twice = undo * 2.;
const float corner = twice[1][1];
float buffer = 3.;
float average(float a, float b) { return a * 10. + b; }
int fma(int sample) { return sample + 1; }

void cases() {
    int lowest = ONE << 31;
    SHOW(vec4(7 / (x - 2), 7 % (x + 1), -7 / (x + 1), (x - 9) % 4)); // [-3, -7, -1, 7, 3][x], 7 % (x + 1), -(7 // (x + 1)), (x - 9) % 4
    SHOW(vec4(halves(9u / uint(x)), halves(9u % uint(x)))); // (0, 9 // x, 0, 9 % x) if x else [65535] * 4
    SHOW(vec4(halves(lowest / -ONE), lowest % -ONE, 5 % ZERO)); // 0x8000, 0, 0, -1
    SHOW(vec4(halves(abs(lowest)), halves(lowest - ONE))); // 0x8000, 0, 0x7fff, 0xffff
    SHOW(vec4(halves(0x12345678 * (x + 77)), halves(0xfffffff0u / uint(x + 1)))); // *halves(0x12345678 * (x + 77)), *halves(0xfffffff0 // (x + 1))
    SHOW(vec4(halves(1 << (x + 30)), halves(0x80000000u >> (x + 30)))); // *halves(1 << (x + 30) % 32), *halves(2 ** 31 >> (x + 30) % 32)
    SHOW(vec4(-64 >> x, -64 >> (x + 32), ivec2(1, 3) << uint(x))); // -64 >> x, -64 >> x, 1 << x, 3 << x
    SHOW(vec4(~x, x & 6, x | 9, x ^ 5)); // ~x, x & 6, x | 9, x ^ 5
    SHOW(vec4(int(f * 7.), uint(f * 7. + 3.), bool(x), float(uint(-ONE)))); // int(f * 7), int(f * 7 + 3), x > 0, 2 ** 32
    SHOW(vec4(halves(int(float(ONE) * 1e20)), halves(int(float(ONE) * -1e20)))); // 0x7fff, 0xffff, 0x8000, 0
    SHOW(vec2(lowest + x - 2 < 0, 017u + 0xAu == 25u)); // x >= 2, 1

    packed sample = packed(f);
    SHOW(vec4(buffer, average(1., 2.), fma(x), sample.shared)); // 3, 12, x + 1, f
    SHOW(vec3(undo * vec2(x), corner)); // x / 2, x / 4, 0.5
    SHOW(vec4(JOIN(, ), JOIN(-, ), JOIN(, +x) NOTHING(), IS_BROWSER)); // 5, -5, 5 + x, 1
    mediump float fine = 1. + float(ONE) / 1048576.;
    SHOW((fine - 1.) * 1048576.); // 1
    SHOW(__LINE__); // 38
    SHOW(vec2((16777217. - 16777216.) * float(ONE), 0)); // 0, 0
}
