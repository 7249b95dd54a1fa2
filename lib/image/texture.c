#include "image/texture.h"

#include "base/pages.h"

#include <string.h>

// The library's rc_texture, rc_cube and rc_volume.
typedef struct {
    int32_t unused, width, height, depth, last_level, filter, wrap, has_floats;
} Header;

typedef struct {
    int width, height, depth;
    uint8_t *texels;
} Level;

static size_t texel_size(const Texture *texture) {
    return texture->has_floats ? 4 * sizeof(float) : 4;
}

static int last_level(const Texture *texture) {
    if (!texture->has_levels) return 0;
    return g_bit_nth_msf((gulong)(texture->width | texture->height | texture->depth), -1);
}

// In bytes from the start of the data. It must agree with rc__level_start().
static size_t level_start(const Texture *texture, int level) {
    if (level == 0) return sizeof(Header);
    const size_t width = (size_t)texture->width;
    const size_t height = (size_t)texture->height;
    const size_t depth = (size_t)texture->depth;
    const size_t rows = height - (height >> (level - 1)) + (size_t)level - 1;
    const size_t a_face = width * height * depth + rows * (width / 2 + 1) * (depth / 2 + 1);
    return sizeof(Header) + a_face * (size_t)texture->faces * texel_size(texture);
}

static Level level_of(const Texture *texture, int level) {
    return (Level){MAX(texture->width >> level, 1), MAX(texture->height >> level, 1),
                   MAX(texture->depth >> level, 1),
                   (uint8_t *)pages_data(texture->data) + level_start(texture, level)};
}

bool texture_allocate(Texture *texture, Error *error) {
    const double texels = (double)texture->width * texture->height * texture->depth * texture->faces;
    if (texels > TEXTURE_MAX_TEXELS)
        return fail(error, STATUS_USAGE, "it has %.0f texels, and the limit is %d; use a smaller file",
                    texels, TEXTURE_MAX_TEXELS);
    texture->data = pages_new(level_start(texture, last_level(texture) + 1), error);
    if (!texture->data) return false;
    *(Header *)pages_data(texture->data) = (Header){.width = texture->width,
                                                    .height = texture->height,
                                                    .depth = texture->depth,
                                                    .last_level = last_level(texture),
                                                    .filter = texture->filter,
                                                    .wrap = texture->wrap,
                                                    .has_floats = texture->has_floats};
    return true;
}

static uint8_t *row_of(const Texture *texture, Level level, int layer, int y) {
    const size_t row = (size_t)layer * (size_t)level.height + (size_t)y;
    return level.texels + row * (size_t)level.width * texel_size(texture);
}

Image texture_layer(const Texture *texture, int layer) {
    return image_view(row_of(texture, level_of(texture, 0), layer, 0), texture->width, texture->height,
                      texture->has_floats ? SCALAR_F32 : SCALAR_U8, 4);
}

// Along one axis, the two texels of a level that the centre of the next level's texel lies between.
typedef struct {
    int first, second;
    float weight; // of the second
} Pair;

static Pair pair_for(int index, int from_size, int to_size) {
    const double place = (index + 0.5) * from_size / to_size - 0.5;
    const int first = (int)place;
    return (Pair){first, MIN(first + 1, from_size - 1), (float)(place - first)};
}

static void add_row(const Texture *texture, const uint8_t *row, float weight, const Pair *columns, int width,
                    float *restrict sums) {
    if (weight == 0) return;
    const float *floats = (const float *)row;
    for (int x = 0; x < width; x++, sums += 4) {
        const size_t a = 4 * (size_t)columns[x].first;
        const size_t b = 4 * (size_t)columns[x].second;
        const float of_b = weight * columns[x].weight;
        const float of_a = weight - of_b;
        if (texture->has_floats)
            for (size_t i = 0; i < 4; i++) sums[i] += floats[a + i] * of_a + floats[b + i] * of_b;
        else
            for (size_t i = 0; i < 4; i++) sums[i] += (float)row[a + i] * of_a + (float)row[b + i] * of_b;
    }
}

// As OpenGL's drivers do it: each texel is a linear sample of the level before.
static void reduce(const Texture *texture, Level from, Level to) {
    const size_t components = 4 * (size_t)to.width;
    g_autofree float *sums = g_new(float, components);
    g_autofree Pair *columns = g_new(Pair, to.width);
    for (int x = 0; x < to.width; x++) columns[x] = pair_for(x, from.width, to.width);
    for (int layer = 0; layer < to.depth * texture->faces; layer++) {
        const Pair z = texture->faces > 1 ? (Pair){layer, layer, 0} : pair_for(layer, from.depth, to.depth);
        for (int row = 0; row < to.height; row++) {
            const Pair y = pair_for(row, from.height, to.height);
            memset(sums, 0, components * sizeof *sums);
            for (int i = 0; i < 4; i++)
                add_row(texture,
                        row_of(texture, from, i & 2 ? z.second : z.first, i & 1 ? y.second : y.first),
                        (i & 2 ? z.weight : 1 - z.weight) * (i & 1 ? y.weight : 1 - y.weight), columns,
                        to.width, sums);
            uint8_t *target = row_of(texture, to, layer, row);
            if (texture->has_floats)
                memcpy(target, sums, components * sizeof *sums);
            else
                for (size_t i = 0; i < components; i++) target[i] = (uint8_t)(sums[i] + 0.5F);
        }
    }
}

void texture_make_levels(const Texture *texture) {
    for (int level = 1; level <= last_level(texture); level++)
        reduce(texture, level_of(texture, level - 1), level_of(texture, level));
}

void texture_clear(Texture *texture) {
    g_clear_pointer(&texture->data, g_bytes_unref);
}
