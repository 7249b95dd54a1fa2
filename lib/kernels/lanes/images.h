// Reads of images in all lanes at once, from the texels' own memory, by the formulas of OpenCL's section 8.2.

// The two texels along one axis that a place lies between.
typedef struct {
    rc_whole steps[2]; // in channels
    rc_truth is_inside[2];
    rc_real weights[2];
} rc_neighbours;

RC_INLINE void rc_find_neighbours(uint sampler, rc_real place, int size, uint step, rc_neighbours *found) {
    uint addressing = sampler & RC_SAMPLER_ADDRESSING;
    if (addressing == RC_SAMPLER_REPEAT) place -= rc_floor(place);
    if (addressing == RC_SAMPLER_MIRRORED) place = rc_abs(place - 2 * rc_round(0.5f * place));
    if (sampler & RC_SAMPLER_NORMALIZED) place *= (float)size;
    if (sampler & RC_SAMPLER_LINEAR) place -= 0.5f;
    place = rc_between(place, -2, (float)size + 1);
    rc_real whole = rc_floor(place);
    found->weights[1] = place - whole, found->weights[0] = 1 - found->weights[1];
#pragma unroll
    for (int side = 0; side < 2; side++) {
        rc_signed texel = RC_CONVERT(int, whole) + side;
        if (addressing == RC_SAMPLER_REPEAT) texel += (texel < 0 & size) - (texel >= size & size);
        rc_whole within = rc_within(rc_to_bits(texel), (rc_whole)(size - 1));
        found->is_inside[side] =
            addressing == RC_SAMPLER_BORDER ? within == rc_to_bits(texel) : (rc_truth)(RC_TRUE);
        found->steps[side] = within * step;
    }
}

// Whole numbers, or the bits of floats. Lanes outside the mask get zeros, which is the border's colour.
RC_INLINE void rc_read_texels(const rc_tile_image *image, int channels, rc_truth mask, rc_whole at,
                              rc_whole *texel) {
    global const uint *words = (global const uint *)image->address;
    uint bytes = image->channel_bytes, most = ~0u >> (32 - 8 * bytes);
    if (channels == 1) {
        texel[0] = rc_gather(mask, words, at >> (2 - bytes / 2)) >> (at << (3 + bytes / 2)) & most;
    } else if (bytes == 4) {
        rc_read_4x4(mask, image->address + RC_CONVERT(ulong, at) * 4, 0, texel, texel + 1, texel + 2,
                    texel + 3);
    } else {
        rc_whole first = rc_gather(mask, words, at >> (2 - bytes / 2));
        rc_whole second = bytes == 2 ? rc_gather(mask, words + 1, at >> 1) : first >> 16;
        texel[0] = first & most, texel[1] = first >> 8 * bytes & most;
        texel[2] = second & most, texel[3] = second >> 8 * bytes & most;
    }
}

RC_INLINE void rc_blend_texels(const rc_tile_image *image, int channels, int axes, rc_truth mask,
                               const rc_neighbours *along, rc_whole *colour) {
    rc_real sums[4] = {0};
    for (int corner = 0; corner < 1 << axes; corner++) {
        int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        rc_whole texel[4];
        rc_read_texels(image, channels,
                       mask & along[0].is_inside[x] & along[1].is_inside[y] & along[2].is_inside[z],
                       along[0].steps[x] + along[1].steps[y] + along[2].steps[z], texel);
        rc_real weight = along[0].weights[x] * along[1].weights[y] * along[2].weights[z];
#pragma unroll
        for (int i = 0; i < channels; i++)
            sums[i] += weight * (image->is_scaled ? rc_from_signed(texel[i]) : rc_from_bits(texel[i]));
    }
#pragma unroll
    for (int i = 0; i < channels; i++) colour[i] = rc_to_bits(sums[i]);
}

// For one channel of bytes or shorts, where a word holds both neighbours in a row. Gathers take most of the
// time.
RC_INLINE rc_real rc_blend_pairs(const rc_tile_image *image, int axes, rc_truth mask,
                                 const rc_neighbours *along) {
    uint bytes = image->channel_bytes, most = ~0u >> (32 - 8 * bytes);
    rc_real sum = 0;
    for (int row = 0; row < 1 << (axes - 1); row++) {
        int y = row & 1, z = row >> 1;
        rc_whole start = along[1].steps[y] + along[2].steps[z];
        // The word ends with the second texel, so that it lies within the image.
        rc_signed end = RC_AS(int)((start + along[0].steps[1] + 1) << bytes / 2);
        rc_whole first = rc_to_bits(end < 4 ? (rc_signed)(0) : end - 4);
        rc_whole word = rc_gather(mask & along[1].is_inside[y] & along[2].is_inside[z],
                                  (global const uint *)image->address, first, 1);
        rc_real pair = 0;
#pragma unroll
        for (int x = 0; x < 2; x++) {
            rc_whole texel = word >> (((start + along[0].steps[x]) << bytes / 2) - first) * 8 & most;
            pair += along[0].weights[x] * rc_from_signed(texel & rc_to_bits(along[0].is_inside[x]));
        }
        sum += along[1].weights[y] * along[2].weights[z] * pair;
    }
    return sum;
}

// `one` has the bits of an alpha that the image lacks.
static __attribute__((noinline)) void rc_sample_image(const rc_tile_image *image, uint sampler, uint one,
                                                      int axes, rc_truth mask, const rc_real *place,
                                                      rc_whole *colour) {
    rc_neighbours along[3];
    along[2].steps[0] = 0, along[2].is_inside[0] = RC_TRUE, along[2].weights[0] = 1;
    for (int axis = 0; axis < axes; axis++)
        rc_find_neighbours(sampler, place[axis], image->size[axis], image->steps[axis], &along[axis]);
    colour[1] = colour[2] = 0, colour[3] = one;
    if (!(sampler & RC_SAMPLER_LINEAR))
        rc_read_texels(image, image->channels,
                       mask & along[0].is_inside[0] & along[1].is_inside[0] & along[2].is_inside[0],
                       along[0].steps[0] + along[1].steps[0] + along[2].steps[0], colour);
    else if (image->channels == 1 && image->channel_bytes < 4 &&
             (sampler & RC_SAMPLER_ADDRESSING) != RC_SAMPLER_REPEAT &&
             (ulong)image->steps[axes - 1] * image->size[axes - 1] < 1 << 30)
        colour[0] = rc_to_bits(rc_blend_pairs(image, axes, mask, along));
    else if (image->channels == 1)
        rc_blend_texels(image, 1, axes, mask, along, colour);
    else
        rc_blend_texels(image, 4, axes, mask, along, colour);
    for (int i = 0; image->is_scaled && i < image->channels; i++) {
        rc_real level = sampler & RC_SAMPLER_LINEAR ? rc_from_bits(colour[i]) : rc_from_signed(colour[i]);
        colour[i] = rc_to_bits(level / (image->channel_bytes == 1 ? 255.0f : 65535.0f));
    }
}

// All lanes have the same first four operands.
RC_INLINE void rc_read_image(const rc_tile_launch *launch, rc_truth mask, rc_whole number, rc_whole sampler,
                             rc_whole one, rc_whole axes, rc_real x, rc_real y, rc_real z, rc_whole *red,
                             rc_whole *green, rc_whole *blue, rc_whole *alpha) {
    rc_real place[] = {x, y, z};
    rc_whole colour[4];
    rc_sample_image(&launch->images[number.s0], sampler.s0, one.s0, axes.s0, mask, place, colour);
    *red = colour[0], *green = colour[1], *blue = colour[2], *alpha = colour[3];
}

RC_INLINE void rc_read_image(const rc_tile_launch *launch, int mask, uint number, uint sampler, uint one,
                             uint axes, float x, float y, float z, uint *red, uint *green, uint *blue,
                             uint *alpha) {
    rc_real place[] = {x, y, z};
    rc_whole colour[4];
    rc_sample_image(&launch->images[number], sampler, one, axes, RC_TRUE, place, colour);
    *red = colour[0].s0, *green = colour[1].s0, *blue = colour[2].s0, *alpha = colour[3].s0;
}
