// Buffer A of pond.glsl: one step of the wave equation, from what it wrote a frame before.
// A cell holds the water's height, how fast that rises, and its slope along x and y.

#pragma runcl input iChannel0=A filter=nearest
#pragma runcl param rain=2 range=0:10 help="Drops in 30 frames"
#pragma runcl param damping=0.006 range=0:0.1 help="How much of its motion the water loses in a frame"

uniform float rain, damping;

const float SPEED = 0.8;    // cells a frame; over 0.866, the steps would blow up
const float PERIOD = 15.0;  // frames from one ring to the next
const float BOBBING = 60.0; // frames for which a drop makes rings

float height_at(ivec2 cell, int x, int y) {
    ivec2 last = ivec2(grid_size(iResolution.xy)) - 1;
    return texelFetch(iChannel0, clamp(cell + ivec2(x, y), ivec2(0), last), 0).x;
}

float push(vec2 offset, float age) {
    return 0.7 * exp(-dot(offset, offset) / 6.0) * sin(6.2831853 * age / PERIOD);
}

float raindrops(vec2 place, vec2 grid) {
    float force = 0.0;
    for (int drop = int(float(iFrame) * rain / 30.0); rain > 0.0 && drop >= 0; drop--) {
        float age = float(iFrame) - float(drop) * 30.0 / rain;
        if (age > BOBBING) break;
        // Steps by these two irrational numbers spread the drops evenly.
        vec2 spot = fract(vec2(0.3, 0.62) + float(drop % 4096) * vec2(0.7548777, 0.5698403));
        vec2 offset = place - spot * grid;
        if (dot(offset, offset) > 64.0) continue;
        force += push(offset, age) * sin(3.1415927 * sqrt(max(age, 0.0) / BOBBING));
    }
    return force;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 grid = grid_size(iResolution.xy);
    fragColor = vec4(0.0);
    if (fragCoord.x > grid.x || fragCoord.y > grid.y) return;

    ivec2 cell = ivec2(fragCoord);
    vec2 water = texelFetch(iChannel0, cell, 0).xy;
    vec4 sides =
        vec4(height_at(cell, 1, 0), height_at(cell, 0, 1), height_at(cell, -1, 0), height_at(cell, 0, -1));
    float corners =
        height_at(cell, 1, 1) + height_at(cell, -1, 1) + height_at(cell, 1, -1) + height_at(cell, -1, -1);
    // With the corners counted, rings stay round.
    float curvature = (4.0 * dot(sides, vec4(1.0)) + corners - 20.0 * water.x) / 6.0;

    float force = raindrops(fragCoord, grid);
    if (iMouse.z > 0.0) force += push(fragCoord - iMouse.xy * grid / iResolution.xy, float(iFrame));
    // Waves die out near the border, which would otherwise send them back.
    vec2 inset = min(fragCoord, grid - fragCoord);
    float loss = damping + 0.3 * (1.0 - smoothstep(0.0, 10.0, min(inset.x, inset.y)));
    float rise = water.y * (1.0 - loss) + SPEED * SPEED * curvature + force;
    fragColor = vec4(water.x + rise, rise, 0.5 * (sides.xy - sides.zw));
}
