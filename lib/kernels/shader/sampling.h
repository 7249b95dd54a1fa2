// The IR's reads of textures, once for each number of lanes.

#define RC_SAMPLER (samplers + RC_INT(number))
#define RC_FLOAT3(x, y, z) (float3)(RC_FLOAT(x), RC_FLOAT(y), RC_FLOAT(z))
#define RC_INT3(x, y, z) (int3)(RC_INT(x), RC_INT(y), RC_INT(z))

#define RC_READER(name, read)                                                                                \
    RC_SAMPLING void name(const rc_sampler *samplers, rc_truth mask, rc_whole number, rc_real level,         \
                          rc_real x, rc_real y, rc_real z, rc_whole offset_x, rc_whole offset_y,             \
                          rc_whole offset_z, rc_real *red, rc_real *green, rc_real *blue, rc_real *alpha) {  \
        RC_EACH_LANE if (RC_INT(mask)) {                                                                     \
            float3 place = RC_FLOAT3(x, y, z);                                                               \
            int3 offset = RC_INT3(offset_x, offset_y, offset_z);                                             \
            float4 color = read;                                                                             \
            RC_FLOAT(*red) = color.x, RC_FLOAT(*green) = color.y;                                            \
            RC_FLOAT(*blue) = color.z, RC_FLOAT(*alpha) = color.w;                                           \
        }                                                                                                    \
    }

RC_READER(rc_read_cube, rc_cube_lod(RC_SAMPLER, place, RC_FLOAT(level)))

#define RC_LEVEL_FINDER(name, find)                                                                          \
    RC_SAMPLING void name(const rc_sampler *samplers, rc_truth mask, rc_whole number, rc_real x, rc_real y,  \
                          rc_real z, rc_real x_dx, rc_real y_dx, rc_real z_dx, rc_real x_dy, rc_real y_dy,   \
                          rc_real z_dy, rc_real *level) {                                                    \
        RC_EACH_LANE if (RC_INT(mask)) {                                                                     \
            float3 dx = RC_FLOAT3(x_dx, y_dx, z_dx), dy = RC_FLOAT3(x_dy, y_dy, z_dy);                       \
            RC_FLOAT(*level) = find;                                                                         \
        }                                                                                                    \
    }

RC_LEVEL_FINDER(rc_level_of_cube, rc_cube_level(RC_SAMPLER, RC_FLOAT3(x, y, z), dx, dy))

RC_SAMPLING void rc_read_size(const rc_sampler *samplers, rc_truth mask, rc_whole number, rc_whole level,
                              rc_whole *width, rc_whole *height, rc_whole *depth) {
    RC_EACH_LANE if (RC_INT(mask)) {
        int3 size = rc_texture_size(RC_SAMPLER, RC_INT(level));
        RC_INT(*width) = size.x, RC_INT(*height) = size.y, RC_INT(*depth) = size.z;
    }
}

// Tiles have their own, in kernels/lanes/textures.h.
#if RC_LANES <= 4
RC_READER(rc_read_flat, rc_texture_lod(RC_SAMPLER, place.xy, RC_FLOAT(level), offset.xy))
RC_READER(rc_read_volume, rc_volume_lod(RC_SAMPLER, place, RC_FLOAT(level), offset))
RC_LEVEL_FINDER(rc_level_of_flat, rc_texture_level(RC_SAMPLER, dx.xy, dy.xy))
RC_LEVEL_FINDER(rc_level_of_volume, rc_volume_level(RC_SAMPLER, dx, dy))

RC_SAMPLING void rc_read_texel(const rc_sampler *samplers, rc_truth mask, rc_whole number, rc_whole level,
                               rc_whole x, rc_whole y, rc_whole z, rc_real *red, rc_real *green,
                               rc_real *blue, rc_real *alpha) {
    RC_EACH_LANE if (RC_INT(mask)) {
        float4 color = rc_texel_fetch(RC_SAMPLER, RC_INT3(x, y, z), RC_INT(level));
        RC_FLOAT(*red) = color.x, RC_FLOAT(*green) = color.y;
        RC_FLOAT(*blue) = color.z, RC_FLOAT(*alpha) = color.w;
    }
}
#endif
