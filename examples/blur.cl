// A Gaussian blur in linear light: down the columns, then along the rows. A work-group copies its stretch
// of pixels into local memory once, where each is then read many times.
//     runcl blur.cl -s photo=holiday.jpg -s sigma=8 soft.png
#include <runcl/pixel.h>

#pragma runcl tonemap srgb
#pragma runcl input photo=data/balloons.jpg linear
#pragma runcl param sigma=3 range=0.1:16 help="The blur's standard deviation, in pixels"
#pragma runcl buffer halfway
#pragma runcl pass columns

#define GROUP 128
#define GROUPED __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#define MARGIN 48 // three times the largest sigma
#define STRETCH (MARGIN + GROUP + MARGIN)

// Lines of `size` pixels lie end to end, one work-item to a pixel. Which is in this slot of local memory?
static int pixel_in_slot(int slot, int count) {
    return clamp((int)(get_global_id(0) - get_local_id(0)) - MARGIN + slot, 0, count - 1);
}

// The blurred value of this work-item's pixel. The ends of its line go on for ever.
static float4 blur(local const float4 *stretch, int size, float sigma) {
    int slot = MARGIN + get_local_id(0), place = get_global_id(0) % size;
    int reach = min((int)ceil(3 * sigma), MARGIN);
    float4 sum = (float4)(0);
    float total = 0;
    for (int offset = -reach; offset <= reach; offset++) {
        float weight = exp(-offset * offset / (2 * sigma * sigma));
        sum += weight * stretch[slot + clamp(offset, -place, size - 1 - place)];
        total += weight;
    }
    return sum / total;
}

GROUPED kernel void columns(int width, int height, global const float4 *photo, int photo_width,
                            int photo_height, float sigma, global float4 *halfway) {
    local float4 stretch[STRETCH];
    for (int slot = get_local_id(0); slot < STRETCH; slot += GROUP) {
        int i = pixel_in_slot(slot, width * height);
        float2 uv = rc_uv((int2)(i / height, i % height), width, height);
        stretch[slot] = rc_bilinear4(photo, uv, photo_width, photo_height);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = get_global_id(0);
    if (i < width * height) halfway[i % height * width + i / height] = blur(stretch, height, sigma);
}

GROUPED kernel void render(int width, int height, global const float4 *halfway, float sigma,
                           global float4 *out) {
    local float4 stretch[STRETCH];
    for (int slot = get_local_id(0); slot < STRETCH; slot += GROUP)
        stretch[slot] = halfway[pixel_in_slot(slot, width * height)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = blur(stretch, width, sigma);
}
