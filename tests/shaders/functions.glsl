// Each built-in function of GLSL ES 3.00 that needs no matrix, texture or neighbour.
#include "cases.glsl"

void cases() {
    float zero = float(ZERO), nan = zero / zero, inf = 1. / zero, whole;
    vec3 v = vec3(f, 2, -1), n = vec3(0.6, 0, 0.8), wholes;
    ivec2 i = ivec2(x, 2);
    uvec2 u = uvec2(x - 1, 2);

    SHOW(vec2(radians(f * 90.), degrees(f))); // radians(f * 90), degrees(f)
    SHOW(vec3(sin(f * 9.), cos(f * 9.), tan(f * 2.))); // sin(f * 9), cos(f * 9), tan(f * 2)
    SHOW(vec4(asin(f), acos(f), atan(f * 9.), acos(zero - 1.))); // asin(f), acos(f), atan(f * 9), pi
    SHOW(atan(vec4(f, f, 1, -1), vec4(1, -1, f, f))); // atan2(f, 1), atan2(f, -1), atan2(1, f), atan2(-1, f)
    SHOW(vec4(sinh(f * 3.), cosh(f * 3.), tanh(f * 3.), tanh(f * 1e4))); // sinh(f * 3), cosh(f * 3), tanh(f * 3), tanh(f * 1e4)
    SHOW(vec3(asinh(f * 9.), acosh(f + 2.), atanh(f))); // asinh(f * 9), acosh(f + 2), atanh(f)
    SHOW(vec4(exp(f * 9.), exp2(f * 9.), log(f + 1.), log2(f + 1.))); // exp(f * 9), 2 ** (f * 9), log(f + 1), log2(f + 1)
    SHOW(vec3(pow(f + 1., 3.3), sqrt(f + 1.), inversesqrt(f + 1.))); // (f + 1) ** 3.3, sqrt(f + 1), (f + 1) ** -0.5
    SHOW(vec4(abs(f), sign(f), abs(x - 2), sign(x - 2))); // abs(f), sign(f), abs(x - 2), sign(x - 2)
    SHOW(vec4(floor(f * 7.), ceil(f * 7.), trunc(f * 7.), round(f * 7.))); // floor(f * 7), ceil(f * 7), int(f * 7), round(f * 7)
    SHOW(vec3(roundEven(float(x) - 1.5), fract(f * 7.), sign(zero))); // round(x - 1.5), f * 7 % 1, 0
    SHOW(vec3(mod(v.xy, 0.33), mod(f, -0.33)).xzy); // f % 0.33, f % -0.33, 0.02
    SHOW(vec2(modf(f * 7., whole), whole)); // modf(f * 7)
    SHOW(vec4(modf(v * 1.25, wholes).yz, wholes.yz)); // 0.5, -0.25, 2, -1
    SHOW(vec4(min(v.xy, 0.2), max(v.xz, vec2(0, f)))); // min(f, 0.2), 0.2, max(f, 0), f
    SHOW(vec4(min(x - 2, 1), max(x - 2, -1), min(u.x, 2u), max(u.x, 2u) > 9u)); // min(x - 2, 1), max(x - 2, -1), [2, 0, 1, 2, 2][x], x == 0
    SHOW(vec3(clamp(f, 0., 0.5), clamp(x - 2, -1, 1), clamp(u.x, 1u, 2u))); // clip(f, 0, 0.5), clip(x - 2, -1, 1), [2, 1, 1, 2, 2][x]
    SHOW(vec4(mix(v.yz, vec2(4), f), mix(vec2(1, inf), v.yz, bvec2(x > 1, true)))); // 2 + 2 * f, 5 * f - 1, 1 + (x > 1), -1
    SHOW(vec4(step(0., v), step(2., float(x)))); // f > 0, 1, 0, x >= 2
    SHOW(smoothstep(-0.2, 0.5, f)); // smooth((f + 0.2) / 0.7)
    SHOW(vec4(isnan(vec2(nan, inf)), isinf(vec2(nan, -inf)))); // 1, 0, 0, 1
    SHOW(vec4(halves(floatBitsToInt(zero - 1.5)), halves(floatBitsToUint(zero + 0.1)))); // 0xbfc0, 0, 0x3dcc, 0xcccd
    SHOW(vec2(intBitsToFloat(0x3f800000 + (x << 23)), uintBitsToFloat(0xc0000000u + uint(x << 22)))); // 2 ** x, [-2, -3, -4, -6, -8][x]
    SHOW(vec4(halves(packUnorm2x16(vec2(zero + 0.25, 7))), halves(packSnorm2x16(vec2(zero - 3., 0.25))))); // 65535, 16384, 8192, 0x8001
    SHOW(vec4(unpackUnorm2x16(0xffff4000u + uint(ZERO)), unpackSnorm2x16(0x8000c000u + uint(ZERO)))); // 0.25, 1.0, -0.5, -1.0
    SHOW(vec4(halves(packHalf2x16(vec2(zero - 2.5, 65504))), halves(packHalf2x16(vec2(zero + 6e-7, 1e6))))); // 0x7bff, 0xc100, 0x7c00, 10
    SHOW(vec4(unpackHalf2x16(0xc1003555u + uint(ZERO)), unpackHalf2x16(0xfc000003u + uint(ZERO)) * 16777216.)); // 0.333252, -2.5, 3, -inf
    SHOW(vec4(length(v), length(f), distance(v, n), dot(v, n))); // hypot(f, 2, 1), abs(f), hypot(f - 0.6, 2, 1.8), 0.6 * f - 0.8
    SHOW(vec4(normalize(v), normalize(f))); // *(v / hypot(*v)), 1.0 * sign(f)
    SHOW(cross(v, n)); // cross(v, n)
    SHOW(faceforward(v, vec3(f, 0, 0), n)); // v if f < 0 else -v
    SHOW(reflect(v, n)); // v - 2 * (v @ n) * n
    SHOW(refract(vec2(0.6, -0.8), vec2(0, 1), float(x) * 0.5)); // (0.3 * x, -sqrt(1 - 0.09 * x * x)) if x < 4 else (0, 0)

    SHOW(vec4(lessThan(i, i.yx), lessThanEqual(i, i.yx))); // x < 2, x > 2, x <= 2, x >= 2
    SHOW(vec4(greaterThan(u, u.yx), greaterThanEqual(u, u.yx))); // x in (0, 4), x in (1, 2), x in (0, 3, 4), x in (1, 2, 3)
    SHOW(vec4(lessThan(v.xy, v.zx * -0.2), greaterThanEqual(v.xy, vec2(0, 2)))); // f < 0.2, 0, f > 0, 1
    SHOW(vec4(equal(i, ivec2(3, 2)), notEqual(bvec2(i), bvec2(false, true)))); // x == 3, 1, x > 0, 0
    SHOW(vec4(any(bvec3(0, 0, x)), all(bvec4(1, 1, 1, x - 1)), not(bvec2(x, f)))); // x != 0, x != 1, x == 0, 0
    SHOW(vec4(v == vec3(f, x, -1), i != ivec2(1, 2), x > 1 ^^ x > 2, nan != nan)); // x == 2, x != 1, x == 2, 1

    // What GLSL leaves open, and browsers agree on.
    SHOW(vec4(clamp(nan, 0., 1.), min(nan, 2.), max(nan, 3.), int(nan))); // 0, 2, 3, 0
    SHOW(vec3(pow(f - 3., 2.), pow(zero, 2.5), pow(f + 1., zero))); // (f - 3) ** 2, 0, 1.0
    SHOW(smoothstep(0.5, -0.2, f)); // smooth((0.5 - f) / 0.7)
    SHOW(vec4(exp(-inf), exp2(zero + 200.), log(zero), sqrt(zero - 1.))); // 0, inf, -inf, nan
}
