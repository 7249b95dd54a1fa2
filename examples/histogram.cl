// Counts how many of a photo's pixels have each level of red, green and blue, and draws the counts over
// the photo. The counts are exact, and the pictures of devices agree within 1 level.
//     runcl histogram.cl -s photo=holiday.jpg chart.png
//     runcl histogram.cl -s photo=holiday.jpg --save bins=counts.npy
#include <runcl/pixel.h>

#pragma runcl input photo=data/balloons.jpg
#pragma runcl param chart=0.5 range=0.1:1 help="The share of the picture's height that the charts take"
#pragma runcl param power=0.7 range=0.1:1 help="Below 1, small counts are drawn taller"

// A row for each channel. The counts are sums, so `scratch` clears them before they are taken again.
#pragma runcl buffer bins size=256x3 scratch
#pragma runcl buffer tallest count=3 scratch
// 64 groups of 256 work-items share the photo, whatever its size.
#pragma runcl pass count each-sample over=64*256 local=256
#pragma runcl pass find_tallest each-sample over=bins

#define LEVELS 256
#define BINS (3 * LEVELS)

// Each group counts in local memory, where atomics are cheap, and adds its totals to the bins at the end.
kernel void count(global const uchar4 *photo, uint photo_count, global uint *bins) {
    local uint tally[BINS];
    for (size_t bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) tally[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t i = get_global_id(0); i < photo_count; i += get_global_size(0)) {
        atomic_inc(&tally[photo[i].x]);
        atomic_inc(&tally[photo[i].y + LEVELS]);
        atomic_inc(&tally[photo[i].z + 2 * LEVELS]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        atomic_add(&bins[bin], tally[bin]);
}

kernel void find_tallest(global const uint *bins, global uint *tallest) {
    size_t level = get_global_id(0), channel = get_global_id(1);
    atomic_max(&tallest[channel], bins[channel * LEVELS + level]);
}

// NVIDIA's compiler misreads a constant array of float3.
constant float4 inks[3] = {{1, 0.33f, 0.3f, 1}, {0.3f, 0.9f, 0.45f, 1}, {0.3f, 0.6f, 1, 1}};

// The three charts lie one above another at the bottom, where the photo is dimmed.
kernel void render(global const uchar4 *photo, int photo_width, int photo_height, global const uint *bins,
                   global const uint *tallest, float chart, float power, int width, int height,
                   global float *out) {
    int2 pixel = rc_pixel(width);
    long x = (long)pixel.x * photo_width / width, y = (long)pixel.y * photo_height / height;
    float3 color = convert_float3(photo[y * photo_width + x].xyz) / 255;

    int chart_height = max((int)(chart * height) / 3, 1), from_bottom = height - 1 - pixel.y;
    color *= mix(0.25f, 1.0f, smoothstep(2.4f, 3.4f, (float)from_bottom / chart_height));
    int channel = 2 - from_bottom / chart_height, row = from_bottom % chart_height;
    if (channel >= 0) {
        uint pixels = bins[channel * LEVELS + pixel.x * LEVELS / width];
        float bar = 0.9f * chart_height * pow((float)pixels / tallest[channel], power);
        float3 ink = inks[channel].xyz * (0.45f + 0.55f * (row + 1) / (bar + 1));
        color = mix(color, ink, clamp(bar - row, 0.0f, 1.0f));
    }
    rc_put(out, pixel, width, color);
}
