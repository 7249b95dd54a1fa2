// A shader's reads of flat and solid textures in all lanes at once, by the steps of <runcl/texture.h>. All
// lanes read the same sampler, but each its own level.

typedef struct {
    RC_TYPE(ulong) texels;
    rc_signed sides[3];
} rc_levels;

RC_INLINE void rc_find_levels(const rc_sampler *s, rc_signed level, rc_levels *found) {
    int sides[] = {s->width, s->height, s->depth};
#pragma unroll
    for (int axis = 0; axis < 3; axis++)
        found->sides[axis] =
            rc_with_sign(rc_signed_max(rc_to_bits((rc_signed)(sides[axis]) >> level), (rc_whole)(1)));
    found->texels = (ulong)s->pixels;
    if (!rc_any(level != 0)) return;
    rc_whole rows = rc_to_bits(s->height - ((rc_signed)(s->height) >> (level - 1)) + level - 1);
    ulong row_bytes = (ulong)((s->width / 2 + 1) * (s->depth / 2 + 1) * s->faces) * (s->has_floats ? 16 : 4);
    found->texels =
        rc_select(level != 0, (ulong)s->levels + RC_CONVERT(ulong, rows) * row_bytes, found->texels);
}

RC_INLINE void rc_read_colours(const rc_sampler *s, const rc_levels *l, rc_truth mask, rc_signed x,
                               rc_signed y, rc_signed z, rc_real *colour) {
    rc_signed index = (z * l->sides[1] + (s->is_top_down ? l->sides[1] - 1 - y : y)) * l->sides[0] + x;
    RC_TYPE(ulong) at = l->texels + (RC_CONVERT(ulong, rc_to_bits(index)) << (s->has_floats ? 4 : 2));
    rc_whole words[4];
    if (s->has_floats)
        rc_read_4x4(mask, at, 0, words, words + 1, words + 2, words + 3);
    else
        rc_read_1x4(mask, at, 0, words);
#pragma unroll
    for (int i = 0; i < 4; i++)
        colour[i] =
            s->has_floats ? rc_from_bits(words[i]) : rc_from_signed(words[0] >> 8 * i & 255) * (1.0f / 255);
}

typedef struct {
    rc_signed texels[2];
    rc_real weight;
} rc_texel_pair;

RC_INLINE void rc_find_texels(const rc_sampler *s, rc_real u, rc_signed offset, rc_signed size,
                              rc_texel_pair *pair) {
    rc_real place = u * RC_CONVERT(float, size) + RC_CONVERT(float, offset);
    if (s->filter != RC_NEAREST) place += s->snap - 0.5f;
    place = rc_between(place, -1e9f, 1e9f);
    rc_real whole = rc_floor(place);
    rc_signed cell = RC_CONVERT(int, whole);
    pair->weight = rc_between((place - whole - 2 * s->snap) * (1 / (1 - 2 * s->snap)), 0, 1);
    if (s->wrap != RC_REPEAT) {
        pair->texels[0] = rc_with_sign(rc_within(rc_to_bits(cell), rc_to_bits(size - 1)));
        pair->texels[1] = rc_with_sign(rc_within(rc_to_bits(cell + 1), rc_to_bits(size - 1)));
        return;
    }
    if (rc_any((size & (size - 1)) != 0)) {
        cell -= size * RC_CONVERT(int, RC_CONVERT(double, cell) / RC_CONVERT(double, size));
        cell += cell < 0 & size;
    } else {
        cell &= size - 1;
    }
    pair->texels[0] = cell, pair->texels[1] = cell + 1 < size & cell + 1;
}

// Blends along x, then y, then z. Bit `axis` of a corner tells its side, and the first side waits in
// `halves`.
RC_INLINE void rc_read_level(const rc_sampler *s, int axes, rc_truth mask, rc_signed level,
                             const rc_real *place, const rc_signed *offset, rc_real *colour) {
    rc_levels l;
    rc_find_levels(s, level, &l);
    rc_texel_pair along[3];
    along[2].texels[0] = 0;
    for (int axis = 0; axis < axes; axis++)
        rc_find_texels(s, place[axis], offset[axis], l.sides[axis], &along[axis]);
    rc_real halves[3][4];
#pragma unroll 1
    for (int corner = 0; corner < (s->filter == RC_NEAREST ? 1 : 1 << axes); corner++) {
        rc_read_colours(s, &l, mask, along[0].texels[corner & 1], along[1].texels[corner >> 1 & 1],
                        along[2].texels[corner >> 2], colour);
        int axis = 0;
        for (; corner >> axis & 1; axis++)
            for (int i = 0; i < 4; i++) colour[i] = rc_mix(halves[axis][i], colour[i], along[axis].weight);
        for (int i = 0; axis < axes && i < 4; i++) halves[axis][i] = colour[i];
    }
}

static __attribute__((noinline)) void rc_sample_texture(const rc_sampler *s, int axes, rc_truth mask,
                                                        rc_real lod, const rc_real *place,
                                                        const rc_signed *offset, rc_real *colour) {
    colour[0] = colour[1] = colour[2] = 0, colour[3] = 1;
    if (s->faces == 0) return;
    lod = s->filter == RC_MIPMAP ? rc_between(lod, 0, (float)s->last_level) : 0;
    rc_signed level = RC_CONVERT(int, lod);
    rc_real weight = lod - RC_CONVERT(float, level);
#pragma unroll 1
    for (int next = 0; next < 2 && rc_any(mask); next++, mask &= weight > 0) {
        rc_real read[4];
        rc_read_level(s, axes, mask, level + next, place, offset, read);
        for (int i = 0; i < 4; i++)
            colour[i] = next ? rc_select(mask, rc_mix(colour[i], read[i], weight), colour[i]) : read[i];
    }
}

#define RC_TILE_READER(name, axes)                                                                           \
    RC_INLINE void name(const rc_sampler *samplers, rc_truth mask, rc_whole number, rc_real level,           \
                        rc_real x, rc_real y, rc_real z, rc_whole offset_x, rc_whole offset_y,               \
                        rc_whole offset_z, rc_real *red, rc_real *green, rc_real *blue, rc_real *alpha) {    \
        rc_real place[] = {x, y, z}, colour[4];                                                              \
        rc_signed offset[] = {rc_with_sign(offset_x), rc_with_sign(offset_y), rc_with_sign(offset_z)};       \
        rc_sample_texture(samplers + number.s0, axes, mask, level, place, offset, colour);                   \
        *red = colour[0], *green = colour[1], *blue = colour[2], *alpha = colour[3];                         \
    }

RC_TILE_READER(rc_read_flat, 2)
RC_TILE_READER(rc_read_volume, 3)

RC_INLINE rc_real rc_step_squared(const rc_sampler *s, rc_real x, rc_real y, rc_real z) {
    x *= (float)s->width, y *= (float)s->height, z *= (float)s->depth;
    return x * x + y * y + z * z;
}

// A flat texture's steps have no z.
#define RC_TILE_LEVEL_FINDER(name)                                                                           \
    RC_INLINE void name(const rc_sampler *samplers, rc_truth mask, rc_whole number, rc_real x, rc_real y,    \
                        rc_real z, rc_real x_dx, rc_real y_dx, rc_real z_dx, rc_real x_dy, rc_real y_dy,     \
                        rc_real z_dy, rc_real *level) {                                                      \
        rc_real across = rc_step_squared(samplers + number.s0, x_dx, y_dx, z_dx);                            \
        rc_real up = rc_step_squared(samplers + number.s0, x_dy, y_dy, z_dy);                                \
        *level = 0.5f * rc_log2(rc_between(across > up ? across : up, 1e-30f, 1e30f));                       \
    }

RC_TILE_LEVEL_FINDER(rc_level_of_flat)
RC_TILE_LEVEL_FINDER(rc_level_of_volume)

RC_SAMPLING void rc_read_texel(const rc_sampler *samplers, rc_truth mask, rc_whole number, rc_whole level,
                               rc_whole x, rc_whole y, rc_whole z, rc_real *red, rc_real *green,
                               rc_real *blue, rc_real *alpha) {
    const rc_sampler *s = samplers + number.s0;
    rc_real colour[] = {0, 0, 0, 1};
    rc_levels l;
    mask &= level <= (uint)s->last_level;
    rc_find_levels(s, rc_with_sign(level) & mask, &l);
    mask &= x < rc_to_bits(l.sides[0]) & y < rc_to_bits(l.sides[1]) & z < rc_to_bits(l.sides[2] * s->faces);
    if (s->faces > 0) rc_read_colours(s, &l, mask, rc_with_sign(x), rc_with_sign(y), rc_with_sign(z), colour);
    *red = colour[0], *green = colour[1], *blue = colour[2], *alpha = colour[3];
}
