#include "expect.h"
#include <runcl/random.h>

static uint first_of(rc_mwc rng) {
    return rc_mwc_uint(&rng);
}

// Unless said otherwise, the numbers come from the published recurrences, run with unbounded integers.
static void check_generators(Log *results) {
    HOLDS(rc_hash(0) == 129708002u && rc_hash(1) == 2831084092u && rc_hash(UINT_MAX) == 3861530882u);
    HOLDS(rc_hash2((int2)(3, -4)) == 597570371u && rc_hash3((int3)(1, 2, 3)) == 3847790828u);
    HOLDS(rc_uniform(0) == 0 && rc_uniform(0x80000000u) == 0.5f && rc_uniform(UINT_MAX) < 1);

    // What the reference's demo prints.
    rc_pcg pcg = rc_pcg_reference(42, 54), start = pcg;
    HOLDS(rc_pcg_uint(&pcg) == 0xa15c02b7u);
    NEAR(rc_pcg_float(&pcg), 0x7b47f409p-32f);
    NEAR2(rc_pcg_float2(&pcg), V2(0xba1d3330p-32f, 0x83d2f293p-32f));
    HOLDS(rc_pcg_below(&pcg, 256) == 0xbf);
    NEAR3(rc_pcg_float3(&start), V3(0xa15c02b7p-32f, 0x7b47f409p-32f, 0xba1d3330p-32f));

    HOLDS(first_of(rc_mwc_new(0, 0, 0)) == 0x20a2560du && first_of(rc_mwc_new(1, 0, 0)) == 0xd146afe4u);
    HOLDS(first_of(rc_mwc_new(5, 1000, 1ul << 40)) == 0x8b23e334u);
    HOLDS(first_of(rc_mwc_new(7, ULONG_MAX, ULONG_MAX)) == 0x3389149fu);
    rc_mwc stepped = rc_mwc_new(3, 1, 1000), skipped = stepped;
    for (int i = 0; i < 1000; i++) rc_mwc_uint(&stepped);
    rc_mwc_skip(&skipped, 1000);
    HOLDS(stepped.x == skipped.x && stepped.carry == skipped.carry);
    HOLDS(first_of(stepped) == first_of(rc_mwc_new(3, 2, 1000)));
    float3 three = rc_mwc_float3(&skipped);
    NEAR2(rc_mwc_float2(&stepped), three.xy);
    NEAR(rc_mwc_float(&stepped), three.z);
    HOLDS(rc_mwc_below(&stepped, 16) == first_of(skipped) >> 28);
}

// Means over the first numbers of many streams. Tolerances are about five standard errors.
static void check_distributions(Log *results) {
    const int count = 20000;
    const float3 axis = V3(2, -1, -2) / 3;
    float3 uniform = 0, normal = 0, disk = 0, sphere = 0, squares = 0, side = 0, cosine = 0, cone = 0;
    float previous = 0, stray = 0, lowest = 1;
    for (int stream = 0; stream < count; stream++) {
        rc_pcg rng = rc_pcg_new(1, stream), other = rc_pcg_new(2, stream);
        float2 u = rc_pcg_float2(&rng), n = rc_sample_normal(u), d = rc_sample_disk(u);
        uniform += (u.x - 0.5f) * V3(1, previous - 0.5f, rc_pcg_float(&other) - 0.5f);
        previous = u.x;
        normal += V3(n.x + n.x * n.y, n.y * n.y, fabs(n.x) < 1 ? 1 : 0);
        disk += (float3)(d, dot(d, d));
        float3 s = rc_sample_sphere(u), h = rc_sample_hemisphere(u, axis), c = rc_sample_cosine(u, axis);
        float3 k = rc_sample_cone(u, axis, 0.8f);
        sphere += s, squares += s * s, side += h, cosine += c, cone += k;
        stray = fmax(stray, fabs(length(s) * length(h) * length(c) * length(k) - 1));
        lowest = fmin(lowest, fmin(dot(k, axis) - 0.8f, fmin(dot(h, axis), dot(c, axis))));
    }
    const float n = count;
    WITHIN3(uniform / n * V3(1, 3, 3), V3(0, 0, 0), 0.01f);
    WITHIN3(normal / n * V3(1, 1, 3), V3(0, 1, 3 * 0.6827f), 0.05f);
    WITHIN3(disk / n, V3(0, 0, 0.5f), 0.02f);
    WITHIN3(sphere / n, V3(0, 0, 0), 0.02f);
    WITHIN3(squares / n, V3(1, 1, 1) / 3, 0.01f);
    WITHIN3(side / n, axis / 2, 0.02f);
    WITHIN3(cosine / n, axis * 2 / 3, 0.02f);
    WITHIN3(cone / n, axis * 0.9f, 0.01f);
    NEAR(stray, 0);
    WITHIN(lowest, 0, 1e-3f);

    NEAR2(rc_sample_normal(V2(0, 0)), V2(0, 0));
    NEAR3(rc_orient(V3(0, 0, 2), V3(0, 0, -1)), V3(0, 0, -2));
    NEAR3(cross(rc_orient(V3(1, 0, 0), axis), rc_orient(V3(0, 1, 0), axis)), axis);
}
