// Jets of ink in a tank, by Stam's stable fluids. In each frame the flow carries itself along, the jets
// push it, a pressure stops it from piling up anywhere, and it then carries the ink. Devices agree to a
// PSNR of 40 dB for the first 60 frames. Their rounding errors grow, so they may drift apart later.
//     runcl fluid.cl --frame 250 ink.png
//     runcl fluid.cl --duration 16 --key 'aim 0=30 4=-30 8=30 smooth loop' ink.mp4
#include <runcl/pixel.h>
#include <runcl/sdf.h>

#pragma runcl lanes
#pragma runcl tonemap aces
#pragma runcl param speed=0.8 range=0:2 help="The speed of the jets, in tank heights a second"
#pragma runcl param aim=15 range=-90:90 help="Degrees by which the jets miss the middle"
#pragma runcl param fade=0.1 range=0:2 help="How fast the ink fades"
#pragma runcl param steps=40 range=0:400 help="Steps of the pressure solver in a frame"

// The flow is smooth, so its grid can be coarser than the ink's, which has a cell for each pixel.
#pragma runcl buffer flow size=256x192
#pragma runcl buffer divergence size=flow_width,flow_height
#pragma runcl buffer pressure size=flow_width,flow_height
#pragma runcl buffer ink

// One kernel carries both. Its field_prev follows whichever buffer `field` is bound to.
#pragma runcl pass advect as=carry_flow over=flow field=flow velocity=flow_prev w=flow_width h=flow_height fade=0
#pragma runcl pass push over=flow
#pragma runcl pass measure over=flow
#pragma runcl pass relax over=flow repeat=steps
#pragma runcl pass project over=flow
#pragma runcl pass advect as=carry_ink over=ink field=ink velocity=flow w=ink_width h=ink_height
#pragma runcl pass pour over=ink

#define JETS 3
#define NOZZLE 0.025f // its radius, in tank heights

// Each cell takes what was upstream of it one frame ago. Velocities are in tank heights a second.
kernel void advect(global const float4 *field_prev, global float4 *field, int w, int h,
                   global const float4 *velocity, int flow_width, int flow_height, float fade, float dt) {
    int2 cell = rc_pixel(w);
    float2 uv = rc_uv(cell, w, h);
    float2 moved = dt * rc_bilinear4(velocity, uv, flow_width, flow_height).xy;
    float2 upstream = uv - moved * (float2)((float)flow_height / flow_width, 1);
    field[rc_index(cell, w)] = rc_bilinear4(field_prev, upstream, w, h) / (1 + fade * dt);
}

// The jets stand on a circle round the middle of the tank, in these directions.
constant float2 bearings[JETS] = {{0, 1}, {-0.866f, -0.5f}, {0.866f, -0.5f}};
constant float4 colors[JETS] = {{1.6f, 0.8f, 0.2f, 1}, {0.15f, 1, 1.5f, 1}, {1.3f, 0.2f, 0.5f, 1}};

// 1 in the middle of a jet's nozzle, and 0 outside it.
static float nozzle(int jet, int2 cell, int w, int h) {
    float2 offset = (convert_float2(cell) + 0.5f - (float2)(w, h) / 2) / h - 0.42f * bearings[jet];
    return fmax(1 - dot(offset, offset) / (NOZZLE * NOZZLE), 0.0f);
}

kernel void push(global float4 *flow, int flow_width, int flow_height, float speed, float aim) {
    int2 cell = rc_pixel(flow_width);
    size_t i = rc_index(cell, flow_width);
    for (int jet = 0; jet < JETS; jet++) {
        float share = nozzle(jet, cell, flow_width, flow_height);
        if (share > 0) flow[i].xy = mix(flow[i].xy, -speed * rc_rotate(bearings[jet], radians(aim)), share);
    }
}

// Beyond a wall lies the mirror image of the flow, so nothing passes through it.
static float2 flow_at(global const float4 *flow, int2 cell, int w, int h) {
    float2 velocity = rc_get4(flow, cell, w, h).xy;
    return select(-velocity, velocity, cell == rc_clamp(cell, w, h));
}

// How much more leaves each cell than enters it.
kernel void measure(global const float4 *flow, int flow_width, int flow_height, global float *divergence) {
    int w = flow_width, h = flow_height;
    int2 cell = rc_pixel(w), dx = (int2)(1, 0), dy = (int2)(0, 1);
    divergence[rc_index(cell, w)] = (flow_at(flow, cell + dx, w, h).x - flow_at(flow, cell - dx, w, h).x +
                                     flow_at(flow, cell + dy, w, h).y - flow_at(flow, cell - dy, w, h).y) /
                                    2;
}

// The pressures to the left, to the right, above and below.
static float4 around(global const float *pressure, int2 cell, int w, int h) {
    int2 dx = (int2)(1, 0), dy = (int2)(0, 1);
    return (float4)(rc_get1(pressure, cell - dx, w, h), rc_get1(pressure, cell + dx, w, h),
                    rc_get1(pressure, cell - dy, w, h), rc_get1(pressure, cell + dy, w, h));
}

// One step of Jacobi's method towards the pressure that cancels the divergence. The last frame's pressure is
// the first guess.
kernel void relax(global const float *pressure_prev, global float *pressure, global const float *divergence,
                  int flow_width, int flow_height) {
    int2 cell = rc_pixel(flow_width);
    size_t i = rc_index(cell, flow_width);
    float4 p = around(pressure_prev, cell, flow_width, flow_height);
    pressure[i] = (p.x + p.y + p.z + p.w - divergence[i]) / 4;
}

kernel void project(global float4 *flow, global const float *pressure, int flow_width, int flow_height) {
    int2 cell = rc_pixel(flow_width);
    float4 p = around(pressure, cell, flow_width, flow_height);
    flow[rc_index(cell, flow_width)].xy -= (p.yw - p.xz) / 2;
}

kernel void pour(global float4 *ink, int width, int height) {
    int2 pixel = rc_pixel(width);
    size_t i = rc_index(pixel, width);
    for (int jet = 0; jet < JETS; jet++)
        ink[i].xyz = mix(ink[i].xyz, colors[jet].xyz, nozzle(jet, pixel, width, height));
}

// Squaring darkens thin ink, so that the threads stand out.
kernel void render(global const float4 *ink, global float4 *out) {
    float3 color = ink[get_global_id(0)].xyz;
    out[get_global_id(0)] = (float4)(color * color + (float3)(0.005f, 0.009f, 0.022f), 1);
}
