// Seeded properties of pixel conversion and of the encoders, over layouts and bandings that no one command
// line reaches.  usage: codecprops convert|tone|encode
#include "codec/codec.h"

#include <half.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "image/convert.h"
#include "kernels/host/tone.h"

static const Scalar types[] = {SCALAR_U8, SCALAR_U16, SCALAR_F32};

static int below(GRand *random, int limit) {
    return g_rand_int_range(random, 0, limit);
}

static uint8_t *component_at(const Image *image, int x, int y, int component) {
    return image_row(image, y) +
           (size_t)(x * image->pixel_components + component) * scalars[image->type].bytes;
}

// Noise, or long runs. The storage has no slack, so that the sanitizers see every overrun.
static Image random_image(GRand *random, int width, int height, int channels) {
    Scalar type = types[below(random, 3)];
    Image image = image_view(NULL, width, height, type, channels + below(random, 5 - channels));
    image.channels = channels;
    image.bgr = channels >= 3 && below(random, 2);
    size_t bytes = (size_t)image.row_bytes * height;
    image.top_row = g_malloc(bytes);
    GBytes *storage = g_bytes_new_take(image.top_row, bytes);
    const int run = below(random, 2) ? 1 : 1 + below(random, 2000);
    double value = 0;
    for (size_t i = 0; i < bytes / scalars[type].bytes; i++) {
        if (i % run == 0) value = g_rand_double(random);
        if (type == SCALAR_U8) image.top_row[i] = (uint8_t)(value * 256);
        if (type == SCALAR_U16) ((uint16_t *)image.top_row)[i] = (uint16_t)(value * 65536);
        if (type == SCALAR_F32)
            ((float *)image.top_row)[i] = value < 0.002 ? NAN : (float)(value * 1.4 - 0.2);
    }
    if (below(random, 2)) image = image_flipped(&image);
    image.storage = storage;
    return image;
}

// Channel 0 to 3 is red, green, blue, alpha.
static float channel_at(const Image *image, int x, int y, int channel) {
    if (channel == 3 && image->channels % 2) return 1;
    int component = image->bgr ? 2 - channel : channel;
    if (image->channels < 3) component = 0;
    if (channel == 3) component = image->channels - 1;
    float value = (float)scalar_load(image->type, component_at(image, x, y, component));
    return image->type == SCALAR_F32 ? value : value / (float)scalars[image->type].highest;
}

// Returns whether the component came from a NaN.
static bool check_component(const Image *from, const Image *to, Tone tone, int x, int y, int component) {
    const bool is_alpha = to->channels % 2 == 0 && component == to->channels - 1;
    const int color = to->bgr ? 2 - component : component;
    float value = component < to->channels ? channel_at(from, x, y, is_alpha ? 3 : color) : 0;
    if (component == 0 && to->channels < 3 && from->channels >= 3)
        value =
            (float)(0.2126 * value + 0.7152 * channel_at(from, x, y, 1) + 0.0722 * channel_at(from, x, y, 2));
    float expected = value;
    if (to->type != SCALAR_F32) {
        expected =
            is_alpha ? tone_map(value, 1, 0) : tone_map(value, (float)exp2(tone.exposure_stops), tone.curve);
        expected = floorf(expected * (float)scalars[to->type].highest + 0.5f);
    }
    float actual = (float)scalar_load(to->type, component_at(to, x, y, component));
    if (!isnan(actual) || !isnan(expected)) g_assert_cmpfloat(actual, ==, expected);
    return isnan(value);
}

static Tone random_tone(GRand *random) {
    return below(random, 2) ? (Tone){0} : (Tone){below(random, 4), below(random, 3) - 1};
}

static void check_conversion(GRand *random) {
    const int width = 1 + below(random, below(random, 2) ? 40 : 1200);
    const int height = 1 + below(random, 3);
    g_auto(Image) from = random_image(random, width, height, 1 + below(random, 4));
    g_auto(Image) to = random_image(random, width, height, 1 + below(random, 4));
    const Tone tone = random_tone(random);
    Faults nans = {0};
    Faults expected = {0};
    image_convert(&from, &to, &tone, 0, &nans);
    for (int i = 0; i < width * height; i++) {
        bool has_nan = false;
        for (int s = 0; s < to.pixel_components; s++)
            has_nan |= check_component(&from, &to, tone, i % width, i / width, s);
        if (has_nan && expected.count++ == 0) expected.first = (uint64_t)i;
    }
    g_assert_cmpuint(nans.count, ==, expected.count);
    g_assert_cmpuint(nans.first, ==, expected.first);
}

// The table against the formula, over floats of every magnitude. Rounding makes the formula itself waver
// within a few floats of a step, so a neighbour's level counts too.
static void check_tone(GRand *random) {
    enum { COUNT = 4099 };
    float lights[COUNT] = {0, -1, INFINITY, -INFINITY, 1, 1e-45f, 3e38f};
    uint8_t levels[COUNT];
    for (int i = 7; i < COUNT; i++) lights[i] = (float)exp2(g_rand_double_range(random, -16, 12));
    const Tone tone = {.curve = 1 + below(random, 3)};
    const Image from = image_view(lights, COUNT, 1, SCALAR_F32, 1);
    const Image to = image_view(levels, COUNT, 1, SCALAR_U8, 1);
    image_convert(&from, &to, &tone, 1, NULL);
    for (int i = 0; i < COUNT; i++) {
        g_assert_cmpint(levels[i], >=, (int)(tone_map(lights[i], 1 - 1e-5f, tone.curve) * 255 + 0.5f));
        g_assert_cmpint(levels[i], <=, (int)(tone_map(lights[i], 1 + 1e-5f, tone.curve) * 255 + 0.5f));
    }
}

static GBytes *encode_in_bands(const Format *format, const Image *image, const EncodeOptions *options,
                               int band_rows, Faults *nans) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    Error error;
    g_autoptr(Encoder) encoder =
        encoder_open(format, stream, "memory", image->width, image->height, image->channels, options, &error);
    g_assert_nonnull(encoder);
    for (int y = 0; y < image->height; y += band_rows) {
        int count = MIN(band_rows, image->height - y);
        Image band = image_rows(image, format->bottom_first ? image->height - y - count : y, count);
        g_assert_true(encoder_write(encoder, &band, &error));
    }
    g_assert_true(encoder_finish(encoder, nans, &error));
    fclose(stream);
    return g_bytes_new_with_free_func(bytes, size, free, bytes);
}

static void round_to_halves(const Image *floats) {
    for (int y = 0; y < floats->height; y++) {
        float *values = (float *)image_row(floats, y);
        for (size_t i = 0; i < floats->row_bytes / sizeof *values; i++) {
            const float fitting = isfinite(values[i]) ? CLAMP(values[i], -65504, 65504) : values[i];
            values[i] = imath_half_to_float(imath_float_to_half(fitting));
        }
    }
}

static void check_encoding(GRand *random) {
    size_t format_count = 0;
    while (formats[format_count].name) format_count++;
    const Format *format = below(random, 2) ? format_find("png") : &formats[below(random, (int)format_count)];
    const int channels = below(random, 3);
    g_auto(Image) image =
        random_image(random, 1 + below(random, 500), 1 + below(random, 120), channels ? channels + 2 : 1);
    EncodeOptions options = {
        .depth_16 = below(random, 2), .small = !below(random, 6), .tone = random_tone(random), .threads = 1};
    Faults nans = {0};
    Faults banded_nans = {0};
    g_autoptr(GBytes) whole = encode_in_bands(format, &image, &options, image.height, &nans);
    options.threads = 1 + below(random, 5);
    g_autoptr(GBytes) banded =
        encode_in_bands(format, &image, &options, 1 + below(random, image.height), &banded_nans);
    g_assert_true(g_bytes_equal(whole, banded));
    g_assert_cmpmem(&nans, sizeof nans, &banded_nans, sizeof banded_nans);
    if (format == format_find("raw") || format == format_find("jpg")) return;

    Error error;
    g_auto(Image) decoded = {0};
    g_auto(Image) expected = {0};
    if (!decode_image(whole, format->name, &decoded, &error)) g_error("%s", error.message);
    g_assert_true(image_new(&expected, image.width, image.height, decoded.type, decoded.channels, &error));
    Faults expected_nans = {0};
    image_convert(&image, &expected, &options.tone, 1, &expected_nans);
    g_assert_cmpmem(&nans, sizeof nans, &expected_nans, sizeof expected_nans);
    if (format == format_find("exr") && options.depth_16) round_to_halves(&expected);
    for (int y = 0; y < image.height; y++)
        g_assert_cmpmem(image_row(&decoded, y), expected.row_bytes, image_row(&expected, y),
                        expected.row_bytes);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*check)(GRand *random);
        int cases;
    } properties[] = {
        {"convert", check_conversion, 1500}, {"tone", check_tone, 200}, {"encode", check_encoding, 200}};
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(properties); i++) {
        if (!g_str_equal(argv[1], properties[i].name)) continue;
        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        for (int k = 0; k < properties[i].cases; k++) properties[i].check(random);
        printf("%d cases hold\n", properties[i].cases);
        return 0;
    }
    fputs("usage: codecprops convert|tone|encode\n", stderr);
    return 2;
}
