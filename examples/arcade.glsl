// Evening sun through an arcade beside a pool, ray-marched with soft shadows.
//     runcl arcade.glsl --aa 3 arcade.png
//     runcl arcade.glsl --duration 24 arcade.mp4
// The camera walks on by one arch every 6 seconds, and passes a ball at every fourth.

#pragma runcl size 960x540
#pragma runcl param sun_height=15 range=5:80 help="Degrees above the horizon"
#pragma runcl param sun_turn=-12 range=-70:70 help="Degrees from straight through the arches"
#pragma runcl param softness=0.022 range=0.005:0.2 help="The sun's radius, in radians"
#pragma runcl param ripples=1 range=0:4 help="How much the water moves"

uniform float sun_height, sun_turn, softness, ripples;

const float BAY = 3.0; // from one arch to the next
const float WATER = -0.12, FAR = 90.0;
const vec3 SUNLIGHT = vec3(3.4, 2.2, 1.1);

vec3 to_sun() {
    float height = radians(sun_height), turn = radians(sun_turn);
    return vec3(-cos(height) * cos(turn), sin(height), -cos(height) * sin(turn));
}

// Where two solids overlap, with a rounded edge.
float overlap(float a, float b) {
    vec2 d = vec2(a, b) + 0.025;
    return length(max(d, 0.0)) + min(max(d.x, d.y), 0.0) - 0.025;
}

float along_bay(float z) {
    return mod(z, BAY) - 0.5 * BAY;
}

// The walls run along z: an open one on the left, and one with niches on the right.
float walls(vec3 p) {
    float arch = length(vec2(along_bay(p.z), max(p.y - 2.7, 0.0))) - 1.15;
    float left = overlap(overlap(abs(p.x + 3.4) - 0.2, p.y - 6.4), -arch);
    float right = overlap(overlap(3.4 - p.x, p.y - 6.4), -max(arch + 0.2, p.x - 4.0));
    return min(left, right);
}

// Steps lead down into the pool, and into the sea beyond the arches.
float ground(vec3 p) {
    float d = p.y + 0.75;
    float edge = max(1.75 - abs(p.x + 0.9), -3.9 - p.x);
    for (float i = 0.0; i < 3.0; i++) d = min(d, overlap(p.y + 0.25 * i, edge - 0.3 * i));
    return d;
}

float ball(vec3 p) {
    return length(vec3(p.x - 1.7, p.y - 0.6, mod(p.z - 0.4, 4.0 * BAY) - 2.0 * BAY)) - 0.6;
}

float scene(vec3 p) {
    return min(min(walls(p), ground(p)), ball(p));
}

float march(vec3 from, vec3 direction) {
    float t = 0.02;
    for (int i = 0; i < 110 && t < FAR; i++) {
        float d = scene(from + t * direction);
        if (d < 0.0005 * t) break;
        t += d;
    }
    return t;
}

vec3 normal_at(vec3 p) {
    const vec2 e = vec2(0.002, -0.002);
    return normalize(e.xyy * scene(p + e.xyy) + e.yxy * scene(p + e.yxy) + e.yyx * scene(p + e.yyx) +
                     e.xxx * scene(p + e.xxx));
}

// The nearer a ray passes an edge, the more of the sun that edge hides.
float sunshine(vec3 p, vec3 sun) {
    float clearance = 1.0, t = 0.03;
    for (int i = 0; i < 64 && t < 12.0 && clearance > -1.0; i++) {
        float d = scene(p + t * sun);
        clearance = min(clearance, d / (softness * t));
        t += clamp(0.7 * d, 0.02 + 0.006 * t, 0.8);
    }
    return smoothstep(-1.0, 1.0, clearance);
}

float openness(vec3 p, vec3 normal) {
    float sum = 0.0;
    for (float reach = 0.1; reach < 2.0; reach *= 2.5)
        sum += clamp(scene(p + reach * normal) / reach, 0.0, 1.0);
    return sum / 4.0;
}

vec3 sky(vec3 direction) {
    vec3 color = mix(vec3(0.10, 0.33, 0.72), vec3(1.25, 0.85, 0.62), exp(-5.5 * max(direction.y, 0.0)));
    return color + 0.3 * SUNLIGHT * pow(max(dot(direction, to_sun()), 0.0), 6.0);
}

vec3 paint(vec3 p) {
    if (ball(p) < 0.02) return vec3(0.95, 0.88, 0.8);
    if (ground(p) < walls(p)) {
        vec2 tile = abs(fract(p.xz / 0.75) - 0.5);
        return vec3(0.8, 0.66, 0.54) * (1.0 - 0.2 * smoothstep(0.47, 0.495, max(tile.x, tile.y)));
    }
    return p.x > 3.45 && p.y < 4.0 ? vec3(0.04, 0.26, 0.36) : vec3(0.82, 0.27, 0.19);
}

vec3 shade(vec3 from, vec3 direction, float t) {
    if (t >= FAR) return sky(direction);
    vec3 p = from + t * direction, normal = normal_at(p), sun = to_sun();
    float facing = max(dot(normal, sun), 0.0);
    float lit = facing > 0.0 ? sunshine(p + 0.01 * normal, sun) : 0.0;
    // Shadows are filled by the blue sky from above, and by warm light off the floor and walls.
    float bounce = (0.65 - 0.5 * normal.y + 0.3 * normal.x) * (0.35 + 1.3 * exp(-0.35 * p.y));
    vec3 fill = vec3(0.15, 0.25, 0.55) * (0.65 + 0.35 * normal.y) + vec3(0.34, 0.15, 0.08) * bounce;
    vec3 color = paint(p) * (SUNLIGHT * facing * lit + fill * openness(p, normal));
    color += 0.12 * SUNLIGHT * lit * pow(max(dot(reflect(direction, normal), sun), 0.0), 40.0);
    return mix(color, sky(direction), smoothstep(5.0, FAR, t));
}

vec3 water(vec3 p, vec3 direction) {
    vec2 slope = vec2(0.0);
    for (float i = 1.0; i < 6.0; i++) {
        vec2 heading = vec2(cos(2.4 * i), sin(2.4 * i));
        slope += heading * cos((1.5 + 1.7 * i) * dot(heading, p.xz) + (1.0 + 0.3 * i) * iTime + i * i);
    }
    vec3 normal = normalize(vec3(0.006 * ripples * slope, 1.0).xzy);
    vec3 up = reflect(direction, normal), down = refract(direction, normal, 0.75);
    float depth = march(p, down);
    vec3 below = shade(p, down, depth) * exp(-depth * vec3(2.2, 0.3, 0.3)) + vec3(0.0, 0.07, 0.08) * depth;
    float mirrored = 0.06 + 0.94 * pow(1.0 + dot(direction, normal), 4.0);
    return mix(below, shade(p, up, march(p, up)), mirrored);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 view = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    // The camera is level, with its lens shifted up, so that uprights stay upright.
    vec3 eye = vec3(-1.2, 1.35, BAY * iTime / 6.0);
    vec3 direction = normalize(vec3(view.x + 0.45, view.y + 0.15, 1.7));
    direction.xz *= mat2(0.995, 0.0998, -0.0998, 0.995);
    float t = march(eye, direction), to_water = (WATER - eye.y) / direction.y;
    bool is_wet = to_water > 0.0 && to_water < min(t, FAR);
    vec3 color = is_wet ? water(eye + to_water * direction, direction) : shade(eye, direction, t);
    fragColor = vec4(pow(1.0 - exp(-1.25 * color), vec3(1.0 / 2.2)), 1.0);
}
