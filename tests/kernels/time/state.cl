// State of both kinds. With f the frame, s the sample and n the samples in a frame:
// red is 100 + 2 (f + 1), from the passes; green is f n + s + 1, from the entry kernel; blue wanders.
#pragma runcl size 4x2
#pragma runcl buffer count
#pragma runcl buffer walk
#pragma runcl pass start once
#pragma runcl pass advance repeat=2

kernel void start(global float *count) {
    count[get_global_id(0)] = 100;
}

kernel void advance(global const float *count_prev, global float *count) {
    count[get_global_id(0)] = count_prev[get_global_id(0)] + 1;
}

kernel void render(int width, int height, global float *out, global const float *count, global uint2 *walk,
                   uint seed) {
    int i = get_global_id(0);
    uint2 now = walk[i] = (uint2)(walk[i].x + 1, walk[i].y * 1664525u + seed + i * 0x9e3779b9u);
    vstore3((float3)(count[i], now.x, (now.y >> 8) / 16777216.0f), i, out);
}
