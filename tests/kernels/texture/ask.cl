// Answers the questions of tests/kernels/texture/model.py, one a pixel. It is one program, so that it is
// built once.
#include <runcl/texture.h>

#pragma runcl buffer levels count=1024
#pragma runcl buffer cube_levels count=1024
#pragma runcl pass reduce over=8,8 repeat=5

// `pixels` serves as a picture of 15x10, and as six faces of 5x5.
kernel void reduce(global const float4 *pixels, global float4 *levels, global float4 *cube_levels,
                   int iteration) {
    int x = get_global_id(0), y = get_global_id(1);
    rc_reduce_buffer(pixels, levels, 15, 10, iteration, x, y);
    for (int face = -1; face < 7; face++)
        rc_reduce_cube_buffer(pixels, cube_levels, 5, iteration, x, y, face);
}

typedef struct {
    float source, call, lod, unused;
    float4 place, dx, dy; // dx is also the offset
} Question;

kernel void render(global float4 *out, global const Question *questions, int questions_count,
                   global const rc_texture *flat, global const rc_cube *cube, global const rc_volume *volume,
                   global const float4 *pixels, global const float4 *levels,
                   global const float4 *cube_levels) {
    int i = get_global_id(0);
    if (i >= questions_count) return;
    Question q = questions[i];
    rc_sampler s = rc_sampler_of_none();
    if (q.source == 1) s = rc_sampler_of(flat);
    if (q.source == 2) s = rc_sampler_of(cube);
    if (q.source == 3) s = rc_sampler_of(volume);
    if (q.source == 4) s = rc_sampler_of_buffer(pixels, levels, 15, 10);
    if (q.source == 5) s = rc_sampler_of_cube_buffer(pixels, cube_levels, 5);
    if (q.source == 6) s = rc_sampler_of_buffer(pixels, 0, 15, 10), s.filter = RC_MIPMAP, s.wrap = RC_REPEAT;
    int3 offset = convert_int3_sat(q.dx.xyz);
    if (q.call == 0) out[i] = rc_texture_lod(&s, q.place.xy, q.lod, offset.xy);
    if (q.call == 1) out[i] = rc_cube_lod(&s, q.place.xyz, q.lod);
    if (q.call == 2) out[i] = rc_volume_lod(&s, q.place.xyz, q.lod, offset);
    if (q.call == 3) out[i] = rc_texel_fetch(&s, convert_int3_sat(q.place.xyz), convert_int_sat(q.lod));
    if (q.call == 4) out[i] = (float4)(convert_float3(rc_texture_size(&s, convert_int_sat(q.lod))), 0);
    if (q.call == 5)
        out[i] = (float4)(rc_texture_level(&s, q.dx.xy, q.dy.xy),
                          rc_cube_level(&s, q.place.xyz, q.dx.xyz, q.dy.xyz),
                          rc_volume_level(&s, q.dx.xyz, q.dy.xyz), 0);
}
