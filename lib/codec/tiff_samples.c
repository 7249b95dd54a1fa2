#include "codec/tiff_samples.h"

#include <math.h>
#include <string.h>

static bool find_type(TiffSamples *samples) {
    g_autofree char *name =
        g_strdup_printf("%c%d", samples->is_real ? 'f' : (samples->is_signed ? 'i' : 'u'), samples->bits);
    return scalar_find(name, &samples->type);
}

// Entries have 16 bits. Programs widen 8-bit colours by 257 or by 256, and old ones not at all.
static Scalar find_palette_type(TiffSamples *samples) {
    bool is_widened = true;
    bool is_small = true;
    for (int color = 0; color < 3; color++)
        for (int i = 0; i <= samples->white; i++) {
            const int entry = samples->palette[color][i];
            is_widened = is_widened && (entry % 257 == 0 || entry % 256 == 0);
            is_small = is_small && entry <= UINT8_MAX;
        }
    if (samples->bits > 8) return SCALAR_U16;
    samples->palette_shift = is_widened ? 8 : 0;
    return is_widened || is_small ? SCALAR_U8 : SCALAR_U16;
}

bool tiff_samples_new_image(TiffSamples *samples, int width, int height, Image *image, Error *error) {
    const bool has_levels = !samples->is_real && !samples->is_signed && samples->bits <= 16;
    // Such RGB is a picture whose white is too large to keep, and as plain numbers it would be all white.
    const bool is_wide_rgb = !samples->is_real && !samples->is_signed && samples->per_pixel >= 3;
    if (!has_levels && (!find_type(samples) || is_wide_rgb || samples->white_is_zero || samples->palette[0]))
        return fail(error, STATUS_USAGE,
                    "this TIFF has %d-bit %s%s; save it with 8-bit or 16-bit integers, or 32-bit floats",
                    samples->bits, samples->is_real ? "floats" : "integers",
                    samples->white_is_zero ? " with white at zero" : "");
    samples->white = has_levels ? (1 << samples->bits) - 1 : 0;
    // Floats hold the fractions of a white such as 4095 without rounding them to a level.
    Scalar type = SCALAR_F32;
    if (has_levels && 8 % samples->bits == 0) type = SCALAR_U8;
    if (has_levels && samples->bits == 16) type = SCALAR_U16;
    if (samples->palette[0]) type = find_palette_type(samples);
    if (!image_new(image, width, height, type, samples->per_pixel + (samples->palette[0] ? 2 : 0), error))
        return false;
    if (type == SCALAR_F32) image->maxval = samples->white;
    image->has_raw_integers = !has_levels && !samples->is_real;
    return true;
}

// Depths other than 8 and 16 are packed, with the highest bit first.
static int level_at(const uint8_t *row, size_t index, int bits) {
    if (bits == 8) return row[index];
    if (bits == 16) return ((const uint16_t *)row)[index];
    int level = 0;
    for (size_t bit = index * bits; bit < (index + 1) * bits; bit++)
        level = level << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    return level;
}

static float get_component(Scalar type, const uint8_t *components, size_t index) {
    if (type == SCALAR_F32) return ((const float *)components)[index];
    return (float)level_at(components, index, type == SCALAR_U8 ? 8 : 16);
}

static void set_component(Scalar type, uint8_t *components, size_t index, float value) {
    if (type == SCALAR_U8) components[index] = (uint8_t)value;
    if (type == SCALAR_U16) ((uint16_t *)components)[index] = (uint16_t)value;
    if (type == SCALAR_F32) ((float *)components)[index] = value;
}

static void store_sample(const TiffSamples *samples, const uint8_t *from, size_t index, int sample,
                         Scalar type, uint8_t *pixel) {
    if (!samples->white) {
        set_component(type, pixel, sample,
                      (float)scalar_load(samples->type, from + index * samples->bits / 8));
        return;
    }
    int level = level_at(from, index, samples->bits);
    if (samples->palette[0] && sample == 0) {
        for (int color = 0; color < 3; color++)
            set_component(type, pixel, color,
                          (float)(samples->palette[color][level] >> samples->palette_shift));
        return;
    }
    if (samples->white_is_zero && sample == 0) level = samples->white - level;
    const double white = type == SCALAR_F32 ? 1 : (double)scalars[type].highest;
    set_component(type, pixel, samples->palette[0] ? 3 : sample, (float)(level * white / samples->white));
}

void tiff_samples_store(const TiffSamples *samples, const uint8_t *from, size_t count, int plane,
                        const Image *image, uint8_t *to) {
    const size_t pixel_bytes = image_pixel_bytes(image);
    const bool is_same = (size_t)samples->bits == 8 * scalars[image->type].bytes &&
                         !image->has_raw_integers && !samples->white_is_zero && !samples->palette[0];
    if (is_same && plane < 0) {
        memcpy(to, from, count * pixel_bytes);
        return;
    }
    const int first = MAX(plane, 0);
    const int end = plane < 0 ? samples->per_pixel : plane + 1;
    size_t index = 0;
    for (size_t x = 0; x < count; x++)
        for (int sample = first; sample < end; sample++)
            store_sample(samples, from, index++, sample, image->type, to + x * pixel_bytes);
}

void tiff_divide_by_alpha(const Image *image) {
    const double white = image_stored_white(image);
    const double opaque = image->type == SCALAR_F32 ? 1 : white;
    const int colors = image_colors(image);
    for (int y = 0; white > 0 && y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = image_row(image, y) + x * image_pixel_bytes(image);
            const double alpha = get_component(image->type, pixel, colors);
            for (int color = 0; alpha > 0 && alpha < opaque && color < colors; color++) {
                const double level = round(get_component(image->type, pixel, color) * white / alpha);
                set_component(image->type, pixel, color, (float)(MIN(level, white) * opaque / white));
            }
        }
}
