// A heavy kernel with a noisy picture: diffuse and mirror spheres under a sky, 8 paths a pixel.
constant float4 spheres[] = {(float4)(0, -100, 0, 100),    (float4)(0, 1, 0, 1),
                             (float4)(-2.1f, 1, 0, 1),     (float4)(2.1f, 1, 0, 1),
                             (float4)(1, .4f, -1.6f, .4f), (float4)(-1, .4f, -1.6f, .4f)};
constant float4 surfaces[] = {(float4)(.6f, .6f, .6f, 0), (float4)(.8f, .3f, .2f, 0),
                              (float4)(.9f, .9f, .9f, 1), (float4)(.2f, .4f, .8f, 0),
                              (float4)(.9f, .7f, .2f, 1), (float4)(.3f, .8f, .3f, 0)};

static float next(uint *state) {
    *state = *state * 747796405u + 2891336453u;
    uint word = ((*state >> ((*state >> 28) + 4)) ^ *state) * 277803737u;
    return (((word >> 22) ^ word) >> 8) * 0x1p-24f;
}

kernel void render(int width, int height, global float *out) {
    int i = get_global_id(0);
    if (i >= width * height) return;
    uint state = i * 9781u + 1;
    float3 sum = 0;
    for (int path = 0; path < 8; path++) {
        float u = (i % width + next(&state) - .5f * width) / height,
              v = (.5f * height - i / width - next(&state)) / height;
        float3 o = (float3)(0, 1.6f, -6), d = normalize((float3)(u, v - .1f, 1.1f)), weight = 1;
        for (int bounce = 0; bounce < 6; bounce++) {
            float nearest = 1e9f;
            int hit = -1;
            for (int s = 0; s < 6; s++) {
                float3 c = spheres[s].xyz - o;
                float b = dot(c, d), disc = b * b - dot(c, c) + spheres[s].w * spheres[s].w;
                float t = b - sqrt(fmax(disc, 0.f));
                if (disc > 0 && t > 1e-3f && t < nearest) nearest = t, hit = s;
            }
            if (hit < 0) {
                sum += weight * mix((float3)(1), (float3)(.4f, .6f, 1), .5f + .5f * d.y);
                break;
            }
            o += nearest * d;
            float3 n = normalize(o - spheres[hit].xyz);
            weight *= surfaces[hit].xyz;
            float z = 2 * next(&state) - 1, a = 6.2831853f * next(&state), r = sqrt(1 - z * z);
            d = surfaces[hit].w > 0 ? d - 2 * dot(d, n) * n
                                    : normalize(n * 1.001f + (float3)(r * cos(a), r * sin(a), z));
        }
    }
    vstore3(sqrt(sum / 8), i, out);
}
