// Seeded properties of the device's coder: what it writes, zlib inflates with the right checksums, and libpng
// or OpenEXR reads as the pixels that went in.  usage: coderprops PROPERTY
#include "cl/device.h"
#include "codec/codec.h"
#include "engine/readback.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef enum { NOISE, FLAT, ONE_SYMBOL, SKEWED, RUNS, TILES, SMOOTH, CONTENT_COUNT } Content;

typedef struct {
    Scalar type; // SCALAR_F32 makes an EXR
    int channels;
} Components;

static const Components layouts[] = {{SCALAR_U8, 1},  {SCALAR_U8, 3},  {SCALAR_U8, 4},
                                     {SCALAR_U16, 1}, {SCALAR_U16, 3}, {SCALAR_U16, 4},
                                     {SCALAR_F32, 1}, {SCALAR_F32, 3}, {SCALAR_F32, 4}};
enum { LAYOUT_COUNT = G_N_ELEMENTS(layouts) };

typedef struct {
    Device *device;
    GRand *random;
    int cases;
} Trial;

static int below(const Trial *trial, int limit) {
    return g_rand_int_range(trial->random, 0, limit);
}

static void require(bool ok, const Error *error) {
    if (!ok) g_error("%s", error->message);
}

// Each value is 1.7 times as frequent as the next, which makes Huffman's tree far deeper than deflate allows.
// The values lie near 0, so that no filter is chosen, and alternate so that there are few runs.
static void fill_skewed(const Trial *trial, uint8_t *bytes, size_t size) {
    memset(bytes, 0, size);
    for (size_t at = 0, symbol = 0; symbol < 32; symbol++)
        for (size_t i = 0; i < (size_t)(0.41 * (double)size / pow(1.7, (double)symbol)) && at < size; i++)
            bytes[at++] = (uint8_t)(symbol % 2 ? -(symbol + 1) / 2 : symbol / 2);
    for (size_t i = size - 1; i > 0; i--) {
        size_t other = (size_t)below(trial, (int)i + 1);
        uint8_t byte = bytes[i];
        bytes[i] = bytes[other];
        bytes[other] = byte;
    }
}

static void fill(const Trial *trial, const Image *image, Content content) {
    const size_t pixel = image_pixel_bytes(image);
    const size_t size = (size_t)image->row_bytes * (size_t)image->height;
    const size_t period = pixel * (size_t)(content == TILES ? 2 + below(trial, 300) : 1);
    const int run = 1 + below(trial, below(trial, 2) ? 12 : 900);
    uint8_t *bytes = image->top_row;
    bool repeats = content != NOISE;
    for (size_t i = 0; i < size; i++) {
        if (content == RUNS && below(trial, run) == 0) repeats = !repeats;
        bytes[i] = repeats && i >= period ? bytes[i - period] : (uint8_t)below(trial, 256);
        if (content == SMOOTH && below(trial, run) == 0) bytes[i]++;
    }
    if (content == ONE_SYMBOL) memset(bytes, 0, size);
    if (content == SKEWED) fill_skewed(trial, bytes, size);
    // A device need not keep the bits of a NaN or of a subnormal number.
    for (size_t i = 0; image->type == SCALAR_F32 && i < size / sizeof(uint32_t); i++) {
        uint32_t *number = (uint32_t *)bytes + i;
        if (*number && (*number >> 23 & 255) % 255 == 0) *number ^= 1U << 27;
    }
}

static bool write_rows(void *encoder, const Rows *rows, int first_row G_GNUC_UNUSED, Error *error) {
    g_assert_nonnull(rows->coded);
    return rows_encode(rows, encoder, error);
}

static GBytes *encode(const Trial *trial, const Image *image, int band_rows) {
    const bool is_exr = image->type == SCALAR_F32;
    const EncodeOptions options = {.depth_16 = image->type == SCALAR_U16};
    Error error;
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    g_autoptr(Encoder) encoder = encoder_open(format_find(is_exr ? "exr" : "png"), stream, "memory",
                                              image->width, image->height, image->channels, &options, &error);
    require(encoder, &error);
    Target target = {image->type,  image->channels, {0}, is_exr ? FORM_EXR : FORM_PNG,
                     image->width, image->height};
    g_autoptr(Readback) readback = readback_new(trial->device, target, true);
    for (int y = 0; y < image->height; y += band_rows) {
        Canvas canvas = {.pixels = {image->type, image->channels, image->channels},
                         .width = image->width,
                         .height = MIN(band_rows, image->height - y)};
        g_autoptr(GBytes) band =
            g_bytes_new_static(image_row(image, y), (size_t)image->row_bytes * (size_t)canvas.height);
        g_autoptr(Memory) buffer = canvas.buffer =
            buffer_from(trial->device, band, g_bytes_get_size(band), false, &error);
        require(buffer && readback_in_pieces(readback, &canvas, false, write_rows, encoder, &error), &error);
    }
    require(encoder_finish(encoder, NULL, &error), &error);
    g_assert_cmpint(fclose(stream), ==, 0);
    return g_bytes_new_with_free_func(bytes, size, free, bytes);
}

static uint32_t big_endian_at(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

// Decoders forgive a wrong checksum, so zlib checks them all.
static void check_chunks(GBytes *png, const Image *image) {
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(png, &size);
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (size_t at = 8; at < size; at += 12 + big_endian_at(bytes + at)) {
        uint32_t length = big_endian_at(bytes + at);
        g_assert_cmpuint(at + 12 + length, <=, size);
        g_assert_cmphex(big_endian_at(bytes + at + 8 + length), ==, crc32(0, bytes + at + 4, length + 4));
        if (memcmp(bytes + at + 4, "IDAT", 4) == 0) g_byte_array_append(stream, bytes + at + 8, length);
    }
    const uLong expected = (uLong)(image->row_bytes + 1) * (uLong)image->height;
    uLong inflated = expected;
    uLong taken = stream->len;
    g_autofree uint8_t *filtered = g_malloc(expected);
    g_assert_cmpint(uncompress2(filtered, &inflated, stream->data, &taken), ==, Z_OK);
    g_assert_cmpuint(inflated, ==, expected);
    g_assert_cmpuint(taken, ==, stream->len);
}

// Returns the file's size as a part of the pixels'.
static double check(Trial *trial, Components layout, int width, int height, Content content) {
    Error error;
    g_auto(Image) image = {0};
    g_auto(Image) decoded = {0};
    require(image_new(&image, width, height, layout.type, layout.channels, &error), &error);
    fill(trial, &image, content);
    g_autoptr(GBytes) whole = encode(trial, &image, height);
    if (layout.type != SCALAR_F32) check_chunks(whole, &image);
    require(decode_image(whole, "memory", &decoded, &error), &error);
    g_assert_cmpint(decoded.height, ==, height);
    for (int y = 0; y < height; y++)
        g_assert_cmpmem(image_row(&decoded, y), (size_t)decoded.width * image_pixel_bytes(&decoded),
                        image_row(&image, y), image.row_bytes);
    if (height > 1) {
        g_autoptr(GBytes) banded = encode(trial, &image, MAX(height / 12, 1 + below(trial, height - 1)));
        g_assert_true(g_bytes_equal(whole, banded));
    }
    trial->cases++;
    return (double)g_bytes_get_size(whole) / (double)image.row_bytes / height;
}

static void check_small_sizes(Trial *trial) {
    for (int height = 1; height <= 18; height++)
        for (int width = 1; width <= 18; width++)
            check(trial, layouts[below(trial, LAYOUT_COUNT)], width, height, below(trial, CONTENT_COUNT));
}

// A grey row and its filter byte are then just less or more than a word, a span, a match, a block or a strip.
static void check_edges(Trial *trial) {
    const int edges[] = {64, 256, 258 + 8, 2 * 258 + 8, 65536, 2 * 65536, 8 * 65536};
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        for (int width = edges[i] - 3; width <= edges[i] + 2; width++) {
            check(trial, layouts[0], width, 1, ONE_SYMBOL);
            check(trial, layouts[0], width, 2, RUNS);
        }
}

static void check_contents(Trial *trial) {
    const double most[CONTENT_COUNT] = {[NOISE] = 1.01, [FLAT] = 0.02, [ONE_SYMBOL] = 0.005, [SKEWED] = 0.6,
                                        [RUNS] = 1.01,  [TILES] = 0.5, [SMOOTH] = 1.01};
    for (Content content = 0; content < CONTENT_COUNT; content++)
        for (int i = 0; i < LAYOUT_COUNT; i++) {
            double size = check(trial, layouts[i], 1001, 203, content);
            g_assert_cmpfloat(size, <,
                              layouts[i].type == SCALAR_F32 && content == TILES ? 1.01 : most[content]);
        }
}

static void check_deep_trees(Trial *trial) {
    for (int width = 65535; width > 4000; width = width * 9 / 10) check(trial, layouts[0], width, 1, SKEWED);
}

static void check_random(Trial *trial) {
    for (int i = 0; i < 150; i++) {
        int width = 1 + below(trial, 1 << below(trial, 16));
        int height = 1 + below(trial, MIN(150000 / width, 3000));
        check(trial, layouts[below(trial, LAYOUT_COUNT)], width, height, below(trial, CONTENT_COUNT));
    }
}

// Few enough for a simulator.
static void check_few(Trial *trial) {
    check(trial, layouts[1], 1, 1, NOISE);
    check(trial, layouts[5], 37, 5, RUNS);
    check(trial, layouts[0], 9000, 1, SKEWED);
    check(trial, layouts[1], 22000, 1, TILES);
    check(trial, layouts[6], 9, 19, NOISE);
    check(trial, layouts[7], 40, 1, FLAT);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*check)(Trial *trial);
    } properties[] = {{"sizes", check_small_sizes}, {"edges", check_edges},   {"contents", check_contents},
                      {"depth", check_deep_trees},  {"random", check_random}, {"few", check_few}};
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(properties); i++) {
        if (!g_str_equal(argv[1], properties[i].name)) continue;
        Error error;
        const char *seed = g_getenv("SEED");
        const DeviceOptions options = {.platform = -1};
        g_setenv("RUNCL_CODER", "device", true);
        g_setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", true);
        g_setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", true);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed ? (guint32)strtoul(seed, NULL, 10) : 1);
        Trial trial = {.device = device_open(&options, -1, &error), .random = random};
        require(trial.device, &error);
        properties[i].check(&trial);
        device_close(trial.device);
        printf("%d cases hold\n", trial.cases);
        return 0;
    }
    (void)fputs("usage: coderprops sizes|edges|contents|depth|random|few\n", stderr);
    return 2;
}
