// A sheet from an atlas of islands that do not exist. Each line is a level of one height field, and fwidth()
// keeps its width in pixels the same on a cliff and on a plain.
//     runcl atlas.glsl -s seed=7 --size 3840x2160 atlas.png

#pragma runcl size 960x540
#pragma runcl param seed=4 range=0:100 help="Each whole number is another sheet"
#pragma runcl param roughness=1 range=0:1.5 help="At 0, the island is a cone"
#pragma runcl param tide=0 range=-0.3:0.5 help="Height of the sea; the cone's is 0.4"
#pragma runcl param interval=0.025 range=0.01:0.2 help="Height from one contour to the next"
#pragma runcl param pen=1 range=0:4 help="Width of a thin line, in pixels"

uniform float seed, roughness, tide, interval, pen;

const vec3 PAPER = vec3(0.97, 0.94, 0.86), BROWN = vec3(0.45, 0.25, 0.13), NAVY = vec3(0.06, 0.2, 0.3);

// In integers, so that every device draws the same islands.
vec2 gradient_at(vec2 corner) {
    uvec2 cell = uvec2(ivec2(corner) + 4096);
    uint bits = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u + uint(seed) * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return vec2(bits >> 16, bits >> 4 & 0xfffu) / vec2(32767.5, 2047.5) - 1.0;
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = p - cell, weight = f * f * f * (10.0 + f * (6.0 * f - 15.0));
    const vec2 e = vec2(0.0, 1.0);
    float low = mix(dot(gradient_at(cell), f), dot(gradient_at(cell + e.yx), f - e.yx), weight.x);
    float high =
        mix(dot(gradient_at(cell + e.xy), f - e.xy), dot(gradient_at(cell + e.yy), f - e.yy), weight.x);
    return mix(low, high, weight.y);
}

float height_at(vec2 p) {
    float height = 0.4 - 0.5 * length(p * vec2(0.65, 1.0)), size = 0.75 * roughness;
    vec2 q = 1.3 * p + 0.5 * vec2(noise(p + 17.3), noise(p - 9.1));
    for (int octave = 0; octave < 5; octave++) {
        float wave = noise(q);
        // Folded noise makes ridges and valleys.
        height += size * (octave == 1 || octave == 2 ? 0.15 - 1.2 * sqrt(wave * wave + 0.001) : wave);
        q = mat2(1.6, 1.2, -1.2, 1.6) * q + 5.7;
        size *= octave < 3 ? 0.45 : 0.3;
    }
    return height - tide;
}

// How much of the pixel is covered by a line, `width` pixels wide, along which `value` is 0.
float line(float value, float change, float width) {
    return clamp(0.5 * width + 0.5 - abs(value) / max(change, 1e-9), 0.0, min(width, 1.0));
}

// Such a line at every whole number. They fade where they come too close to be told apart.
float lines(float value, float width) {
    float change = 0.8 * fwidth(value); // which is from 1 to 1.41 times the true slope
    return line(value - round(value), change, width) * (1.0 - smoothstep(0.25, 0.6, change));
}

vec3 land_tint(float height) {
    vec3 color = mix(vec3(0.55, 0.72, 0.52), vec3(0.82, 0.85, 0.58), smoothstep(0.0, 0.14, height));
    color = mix(color, vec3(0.97, 0.84, 0.56), smoothstep(0.12, 0.26, height));
    color = mix(color, vec3(0.88, 0.58, 0.4), smoothstep(0.24, 0.38, height));
    return mix(color, vec3(1.0, 0.97, 0.94), smoothstep(0.38, 0.48, height));
}

vec3 land(float height, vec2 slope) {
    vec3 color = land_tint(interval * floor(height / interval));
    // Lit from the north-west, as on any map: warm towards the light, and violet away from it.
    float light = dot(slope, vec2(0.7, -0.7)) * inversesqrt(dot(slope, slope) + 2.0);
    color = light > 0.0 ? mix(color, vec3(1.0, 0.98, 0.86), 0.6 * light)
                        : color * (1.0 + light * vec3(0.62, 0.56, 0.3));
    float ink = max(0.45 * lines(height / interval, pen), 0.8 * lines(height / (5.0 * interval), 1.4 * pen));
    return mix(color, BROWN, ink);
}

vec3 sea(float depth) {
    // Close together at the shore and ever wider beyond it, as engravers drew them.
    float level = 17.0 * sqrt(max(depth, 0.0) + 0.002);
    vec3 color = mix(vec3(0.1, 0.33, 0.47), vec3(0.8, 0.93, 0.87), exp(-0.022 * floor(level) * floor(level)));
    return mix(color, PAPER, 0.4 * lines(level, pen) * exp(-2.0 * depth));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float pixel = 2.0 / iResolution.y;
    vec2 p = (fragCoord - 0.5 * iResolution.xy) * pixel;
    float height = height_at(p), change = 0.8 * fwidth(height);
    vec2 slope = vec2(dFdx(height), dFdy(height)) / pixel;

    // Derivatives compare neighbouring pixels, so all of them work out both land and sea.
    vec3 color = mix(sea(-height), land(height, slope), step(0.0, height));
    color = mix(color, NAVY, line(height, change, 1.5 * pen));

    // Parallels and meridians, round a pole far above the sheet.
    vec2 from_pole = p - vec2(0.0, 7.0);
    vec2 degrees = vec2(14.0 * atan(from_pole.x, -from_pole.y), 2.0 * length(from_pole)) + 0.5;
    color = mix(color, NAVY, 0.3 * max(lines(degrees.x, pen), lines(degrees.y, pen)));

    // The margin, and a border that is chequered in quarters of a degree.
    vec2 inset = 0.5 * iResolution.xy * pixel - abs(p);
    float edge = min(inset.x, inset.y), along = inset.x < inset.y ? degrees.y : degrees.x;
    if (edge < 0.075) color = edge > 0.055 && fract(2.0 * along) < 0.5 ? NAVY : PAPER;
    color = mix(color, NAVY, max(line(edge - 0.075, pixel, pen), line(edge - 0.055, pixel, pen)));
    fragColor = vec4(color, 1.0);
}
