// Passes to combine with --pass and --buffer.
#include "show.h"
#pragma runcl size 8x2

kernel void add(global float *state, int iteration) {
    state[get_global_id(0)] += 1 + iteration;
}

kernel void twice(global float *state) {
    state[get_global_id(0)] *= 2;
}

kernel void tally(volatile global int *hits) {
    atomic_inc(hits);
}

kernel void tally_3d(volatile global int *hits) {
    atomic_add(hits, (int)get_global_id(2));
}

// Moves all one element up, which only works from a copy.
kernel void shift(global float *state, global const float *state_prev) {
    size_t i = get_global_id(0);
    state[i] = i ? state_prev[i - 1] : state_prev[0] + 1;
}

kernel void show(global const float *state, int state_count, global float *out) {
    SHOW(state[0], state[1], state[2], state[state_count - 1]);
}

kernel void show_hits(global const int *hits, global const float *state, global float *out) {
    SHOW(hits[0]);
}

kernel void show_extent(global const float *state, global const float *data, int state_count, int state_width,
                        int state_height, int state_depth, global float *out) {
    SHOW(state_count, state_width, state_height, state_depth);
}

kernel void paint(write_only image2d_t canvas) {
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    write_imagef(canvas, at, (float4)(at.x, at.y, 0, 0));
}

kernel void brighten(global float4 *canvas) {
    canvas[get_global_id(0)] += 10;
}

kernel void feed_back(write_only image2d_t canvas, read_only image2d_t canvas_prev, sampler_t sampler) {
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    write_imagef(canvas, at, read_imagef(canvas_prev, sampler, at) + 100);
}

kernel void show_canvas(read_only image2d_t canvas, sampler_t sampler, global float *out) {
    float4 found = read_imagef(canvas, sampler, (int2)(5, 1));
    SHOW(found.x, found.y, found.z);
}

kernel void underlay(global float *out) {
    out[3 * get_global_id(0) + 2] = 7;
}
