// Shows an HDR or EXR picture on a display, by the steps of OpenEXR's viewer: defog, expose, bend the
// highlights over a knee, and apply gamma. Devices agree within 1 level.
//     runcl tonemap.cl -s photo=church.exr -s tone.exposure=0 -s tone.knee_high=7 church.png
#include <runcl/pixel.h>

#pragma runcl lanes
#pragma runcl input photo=data/balloons.exr
#pragma runcl param tone.exposure=1.7 range=-10:10 help="Stops of brightening"
#pragma runcl param tone.defog=0.01 range=0:0.1 help="Stray light to take from every pixel"
#pragma runcl param tone.knee_low=0 range=-3:3 help="Stops over middle grey at which the highlights start to bend"
#pragma runcl param tone.knee_high=5 range=3.5:7.5 help="Stops over middle grey that become white"
#pragma runcl param tone.gamma=2.2 range=1:3 help="The display's gamma"
#pragma runcl buffer bend count=1
#pragma runcl pass fit_knee over=bend

#define MIDDLE_GRAY 0.18f
#define WHITE 11.313708f // a display's white is 3.5 stops over middle grey

typedef struct {
    float exposure, defog, knee_low, knee_high, gamma;
} Tone;

static float knee(float excess, float bend) {
    return log1p(excess * bend) / bend;
}

// Finds, by halving, how hard the knee must bend to bring knee_high down to white.
kernel void fit_knee(Tone tone, global float *bend) {
    float start = exp2(tone.knee_low), low = 0, high = 4;
    for (int i = 0; i < 30; i++) {
        float middle = (low + high) / 2;
        if (knee(exp2(tone.knee_high) - start, middle) > WHITE - start)
            low = middle;
        else
            high = middle;
    }
    *bend = high;
}

static float display(float light, Tone tone, float bend) {
    float x = fmax(light - tone.defog, 0.0f) * exp2(tone.exposure) / MIDDLE_GRAY, start = exp2(tone.knee_low);
    if (x > start) x = start + knee(x - start, bend);
    return fmin(pow(x / WHITE, 1 / tone.gamma), 1.0f);
}

kernel void render(read_only image2d_t photo, Tone tone, global const float *bend, int width, int height,
                   global float4 *out) {
    const sampler_t nearest = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    int2 pixel = (int2)((int)get_global_id(0), (int)get_global_id(1));
    float4 light = read_imagef(photo, nearest, rc_uv(pixel, width, height));
    out[rc_index(pixel, width)] = (float4)(display(light.x, tone, *bend), display(light.y, tone, *bend),
                                           display(light.z, tone, *bend), light.w);
}
