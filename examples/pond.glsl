// Rain on a pond of koi. Buffer A moves the water, and this tab looks through it.
//     runcl pond.glsl --frame 150 pond.png
//     runcl pond.glsl --serve               and hold the mouse on the water

#pragma runcl size 960x540
#pragma runcl shader common=pond_common.glsl
#pragma runcl shader A=pond_waves.glsl
#pragma runcl input iChannel0=A filter=linear wrap=clamp
#pragma runcl param depth=1 range=0:3 help="How far the waves bend the view and gather the light"
#pragma runcl param murk=0.55 range=0:1 help="How much the water hides the pebbles"

uniform float depth, murk;

const vec2 TO_SUN = vec2(-0.6, 0.8);

// The picture is 2 high, with the origin in its middle.
vec2 slope_at(vec2 p) {
    vec2 grid = grid_size(iResolution.xy);
    vec2 cell = clamp(0.5 * (grid + p * grid.y), vec2(0.5), grid - 0.5);
    return textureLod(iChannel0, cell / iResolution.xy, 0.0).zw;
}

// How much of the pixel a shape covers, given the distance to its edge.
float cover(float gap, float blur) {
    blur += 2.0 / iResolution.y;
    return 1.0 - smoothstep(-blur, blur, gap);
}

vec3 pebbles(vec2 p) {
    p *= 7.5;
    vec3 color = vec3(0.015, 0.02, 0.02);
    float top = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 cell = ivec2(floor(p)) + ivec2(i % 3, i / 3) - 1;
        vec4 roll = dice(cell), more = dice(cell + 500);
        vec2 offset = p - vec2(cell) - roll.xy, axis = normalize(more.xy - 0.501);
        float reach = length(vec2(dot(offset, axis), 1.35 * dot(offset, axis.yx * vec2(1, -1)))) /
                      (0.55 + 0.4 * roll.z);
        float dome = sqrt(max(1.0 - reach * reach, 0.0)), height = dome * (0.6 + more.z);
        vec3 stone = mix(vec3(0.16, 0.22, 0.26), vec3(0.75, 0.6, 0.38), roll.w * roll.w) * (0.5 + more.w);
        stone *= dome * (0.7 + 0.6 * dot(offset, TO_SUN));
        color = mix(color, stone, smoothstep(-0.04, 0.04, height - top) * min(8.0 * dome, 1.0));
        top = max(top, height);
    }
    return color;
}

// Colour and cover of a fish that swims round the middle.
vec4 koi(vec2 p, int number, float blur) {
    float n = float(number), radius = 0.52 + 0.13 * n, size = 0.4 - 0.03 * n;
    p -= vec2(0.12, -0.02);
    float angle = mod(atan(p.y, p.x) - 2.2 * n - 0.16 * iTime, 6.2831853) - 3.1415927;
    // Its nose is at x = 1, and the root of its tail at -0.8.
    vec2 q = vec2(angle * radius, length(p) - radius) / size;
    if (abs(q.x) > 1.7 || abs(q.y) > 0.9) return vec4(0.0);
    q.y += 0.018 * (1.0 - q.x) * (1.0 - q.x) * sin(2.5 * q.x + 3.0 * iTime + 2.0 * n);
    float reach = length(vec2(q.x, q.y / max(0.245 + 0.13 * q.x, 0.1)));
    float body = cover(0.3 * size * (reach - 1.0), blur);

    vec2 fin = vec2(q.x - 0.5, abs(q.y) - 0.2), tail = vec2(q.x + 0.8, abs(q.y));
    float fins = min(length(mat2(-0.6, 1.7, 0.8, 1.28) * fin - vec2(0.19, 0.0)) - 0.2,
                     length(mat2(-0.94, 1.0, 0.34, 2.8) * tail - vec2(0.33, 0.0)) - 0.33);
    vec2 ray = q.x > -0.2 ? fin : tail;
    float veil = cover(0.5 * size * fins, blur) * (0.5 + 0.1 * cos(26.0 * atan(ray.y, -ray.x)));

    float patches =
        sin(6.5 * q.x + 2.0 * sin(9.0 * q.y + 3.0 * n) + 4.0 * n) + 0.35 * sin(17.0 * q.x - 13.0 * q.y);
    vec3 red = number == 1 ? vec3(1.0, 0.42, 0.02) : vec3(0.95, 0.09, 0.015);
    vec3 skin = mix(vec3(1.0, 0.92, 0.8), red, smoothstep(-0.1, 0.1, patches + (number == 1 ? 2.0 : 0.1)));
    skin *= 0.4 + 0.68 * sqrt(max(1.0 - reach * reach, 0.0));
    skin *= smoothstep(0.015, 0.035, length(vec2(q.x - 0.82, abs(q.y) - 0.165)));
    return vec4(mix(mix(vec3(0.9), red, 0.25), skin, body), max(body, veil));
}

// The same for lily pads, each with a notch.
vec4 pads(vec2 p, float blur) {
    const vec3 PADS[6] = vec3[](vec3(-1.5, -0.66, 0.33), vec3(-0.99, -0.86, 0.19), vec3(-1.62, -0.1, 0.16),
                                vec3(1.5, 0.7, 0.27), vec3(1.06, 0.9, 0.15), vec3(1.42, -0.72, 0.13));
    for (int i = 0; i < 6; i++) {
        vec2 offset = p - PADS[i].xy;
        float reach = length(offset) / PADS[i].z;
        if (reach > 1.04 + (blur + 0.01) / PADS[i].z) continue;
        float angle = mod(atan(offset.y, offset.x) + 2.3 * float(i) + 2.0, 6.2831853) - 3.1415927;
        float gap = max(reach - 1.0 - 0.015 * cos(9.0 * angle), (0.14 - abs(angle)) * reach);
        float shade = reach * (0.7 + 0.3 * dot(offset, TO_SUN) / PADS[i].z);
        float veins = (1.0 - smoothstep(0.0, 0.2, reach * abs(sin(7.0 * angle)))) * (1.0 - 0.8 * reach);
        vec3 green = mix(vec3(0.17, 0.3, 0.045), vec3(0.02, 0.13, 0.05), shade);
        green += vec3(0.07, 0.08, 0.015) * (veins + smoothstep(-0.07, 0.0, gap));
        return vec4(green, cover(gap * PADS[i].z, blur));
    }
    return vec4(0.0);
}

// Lays four rings of petals on the colour, each with a shadow.
vec3 add_lily(vec3 color, vec2 p) {
    for (float ring = 0.0; ring < 4.0; ring++) {
        float petal = abs(sin(4.0 * atan(p.y, p.x) + 1.57 * ring)), size = 0.23 - 0.045 * ring;
        float gap = 0.6 * (length(p) - size * (1.0 - 0.2 * petal - 0.25 * petal * petal * petal));
        vec3 pink = mix(vec3(0.85, 0.1, 0.3), vec3(1.0, 0.8, 0.82), length(p) / size - 0.15 * petal);
        color = mix(color * (1.0 - 0.6 * cover(gap, 0.015)), pink, cover(gap, 0.0));
    }
    return mix(color, vec3(1.0, 0.6, 0.05), cover(length(p) - 0.028, 0.004));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y, slope = slope_at(p);
    vec2 bed = p + 0.05 * depth * slope, near = p + 0.03 * depth * slope;

    // A crest is a lens: the more the surface curves where the sun came in, the brighter the bed.
    const vec2 e = vec2(0.008, 0.0);
    vec2 entry = bed + 0.05 * TO_SUN;
    float curvature =
        slope_at(entry + e).x - slope_at(entry - e).x + slope_at(entry + e.yx).y - slope_at(entry - e.yx).y;
    float sun = 1.0 / max(1.0 + 2.5 * depth * curvature, 0.3);
    sun *= 1.0 - 0.85 * pads(bed + 0.12 * TO_SUN, 0.035).a;
    for (int i = 0; i < 3; i++) sun *= 1.0 - 0.8 * koi(bed + 0.09 * TO_SUN, i, 0.025).a;

    float glade = exp(-0.5 * dot(p, p - 0.6 * TO_SUN));
    vec3 water = mix(vec3(0.0, 0.012, 0.035), vec3(0.005, 0.16, 0.17), glade);
    vec3 color =
        mix(pebbles(bed) * vec3(0.3, 0.7, 0.68) * (0.25 + 0.75 * glade), water, murk) * (0.3 + 0.8 * sun);
    for (int i = 0; i < 3; i++) {
        vec4 fish = koi(near, i, 0.0);
        color = mix(color, fish.rgb, fish.a);
    }
    // Slopes that face the sun mirror a brighter sky.
    float tilt = max(-dot(slope, TO_SUN), 0.0);
    color += vec3(0.35, 0.55, 0.65) * (0.35 * tilt + 1.2 * tilt * tilt);
    vec4 pad = pads(p + 0.004 * slope, 0.0);
    color = mix(color, pad.rgb, pad.a);
    vec2 from_lily = p - vec2(-1.25, -0.47);
    if (length(from_lily) < 0.3) color = add_lily(color, from_lily);
    fragColor = vec4(pow(max(color, 0.0), vec3(1.0 / 2.2)), 1.0);
}
