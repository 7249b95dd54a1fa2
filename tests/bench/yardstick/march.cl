// A middling kernel: a sphere-traced torus and boxes on a chequered floor, with soft shadows.
static float scene(float3 p) {
    float torus = length((float2)(length(p.xz) - 1.f, p.y - .6f)) - .3f;
    float3 q = p;
    q.xz -= 4.f * floor(q.xz / 4.f) + 2.f;
    float box = length(fmax(fabs(q) - (float3)(.4f, .8f, .4f), 0.f)) - .05f;
    return fmin(fmin(torus, box), p.y);
}

kernel void render(int width, int height, global float *out) {
    int i = get_global_id(0);
    if (i >= width * height) return;
    float2 uv = (float2)(i % width - .5f * width, .5f * height - i / width) / (float)height;
    float3 eye = (float3)(0, 2, -4.5f), dir = normalize((float3)(uv.x, uv.y - .3f, 1));
    float3 sky = (float3)(.55f, .7f, .9f), colour = sky, sun = normalize((float3)(.6f, .7f, -.4f));
    float t = 0;
    for (int step = 0; step < 128 && t < 40; step++) {
        float d = scene(eye + t * dir);
        if (d < 1e-3f * t) break;
        t += d;
    }
    if (t < 40) {
        float3 p = eye + t * dir;
        float2 e = (float2)(1e-3f, 0);
        float3 n = normalize((float3)(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
        float lit = 1, s = .05f;
        for (int step = 0; step < 32; step++) {
            float d = scene(p + s * sun);
            lit = fmin(lit, 12 * d / s);
            s += clamp(d, .02f, .4f);
        }
        float3 albedo = p.y > .05f ? (float3)(.9f, .45f, .2f)
                                   : (float3)(.5f + .3f * (((int)floor(p.x) + (int)floor(p.z)) & 1));
        colour = mix(albedo * (.2f + .8f * fmax(dot(n, sun), 0.f) * clamp(lit, 0.f, 1.f)), sky, t / 40);
    }
    vstore3(sqrt(colour), i, out);
}
