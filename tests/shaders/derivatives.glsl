// Columns 0 and 1 share a quad, as do 2 and 3; column 4 has its neighbour outside the picture.
#include "cases.glsl"

vec2 slopes(float height) { return vec2(dFdx(height), dFdy(height)); }
float twice_removed(vec2 p) { return slopes(p.x * 3. + p.y).x; }

float in_branch(vec2 p) {
    if (x < 2) return dFdy(p.y * 5.);
    else return dFdx(p.x * 7.);
}

// Neighbours leave the loop at different times, and meet again after it.
float after_loop() {
    float sum = 0.;
    for (int i = 0; i <= x; i++) sum += float(i);
    return dFdx(sum);
}

float in_loop(vec2 p) {
    float sum = 0.;
    for (int i = 0; i <= x / 2; i++) sum += dFdx(p.x * float(i + 1));
    return sum;
}

void cases() {
    vec2 p = gl_FragCoord.xy;
    // These are taken here, since the rows of a quad show different cases.
    vec4 plain = vec4(dFdx(p), dFdy(p)), curved = vec4(slopes(p.x * p.x), slopes(p.x * p.y) - p.yx);
    vec3 widths = fwidth(vec3(2. * p.x - 3. * p.y, -p.x, one));
    vec4 nested = vec4(twice_removed(p), in_branch(p), after_loop(), in_loop(p));
    SHOW(plain); // 1, 0, 0, 1
    SHOW(curved); // x // 2 * 4 + 2, 0, 0, 0
    SHOW(widths); // 5, 1, 0
    SHOW(nested); // 3, 5 if x < 2 else 7, x // 2 * 2 + 1, [1, 3, 6][x // 2]
    SHOW(plain); // 1, 0, 0, 1
}
