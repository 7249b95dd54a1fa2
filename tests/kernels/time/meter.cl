// One kernel for the tests of frames, samples and light; `mode` chooses what a pixel shows.
#pragma runcl size 4x2
#pragma runcl param mode=0 range=0:9
#pragma runcl param level=1
#pragma runcl param tint=1,1,1
#pragma runcl param work=0 help="Idle steps, to make a sample slow"

enum { CLOCK, SAMPLE, UNIFORM, FAULTY, RAMP, CHECKER, SOLID, SEED, SPECK, FIREFLY };

static uint scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x45d9f3bu;
    x = (x ^ (x >> 16)) * 0x45d9f3bu;
    return x ^ (x >> 16);
}

kernel void render(int width, int height, global float4 *out, int mode, float level, float3 tint, int work,
                   float time, float dt, int frame, int sample, uint seed) {
    int i = get_global_id(0), x = i % width, y = i / width;
    uint bits = scramble(scramble(i) ^ seed);
    for (int step = 0; step < work; step++) bits = scramble(bits + 1);
    float uniform = (bits >> 8) / 16777216.0f;
    float4 value = (float4)(level);
    if (mode == CLOCK) value = (float4)(time, dt, frame, 1);
    if (mode == SAMPLE) value = (float4)(sample, level + (sample & 1), 0.1f, 1);
    if (mode == UNIFORM) value *= uniform;
    if (mode == FAULTY && i == 5 && sample % 4 < 2) value.y = sample % 4 ? INFINITY : NAN;
    if (mode == RAMP) value *= (float)x / (width - 1);
    if (mode == CHECKER) value *= (x + y) & 1;
    if (mode == SEED) value = (float4)(seed & 0xffff, seed >> 16, 0, 1);
    if (mode == SPECK && i == 5) value = 0;
    if (mode == FIREFLY) value *= uniform < 0.002f ? 25 : uniform;
    out[i] = value * (float4)(tint, 1);
}
