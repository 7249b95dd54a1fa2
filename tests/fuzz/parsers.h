// What the targets for pictures and arrays check: a refusal has a message, and a result can be read in full.
#pragma once

#include "codec/array.h"
#include "codec/decoder.h"
#include "image/convert.h"

static inline void check_refusal(const Error *error) {
    g_assert(error->status == STATUS_USAGE && error->message[0]);
}

static inline void fuzz_decoder(Decoder *decode, const uint8_t *data, size_t size) {
    g_autoptr(GBytes) content = g_bytes_new(data, size);
    g_auto(Image) image = {0};
    Error error = {0};
    if (!decode(content, &image, &error)) {
        check_refusal(&error);
        return;
    }
    // Only HDR is compressed, and its old runs without any bound but the picture's size.
    g_assert(image.width > 0 && image.height > 0 &&
             (decode == decode_hdr || (size_t)image.width * image.height * image.channels <= size));
    g_autofree uint8_t *pixels = g_malloc((size_t)image.width * image.height * 4);
    Image copy = image_view(pixels, image.width, image.height, SCALAR_U8, 4);
    image_convert(&image, &copy, NULL, 1, NULL);
}

typedef bool ArrayParser(GBytes *content, const char *name, Array *array, Error *error);

static inline void fuzz_array_parser(ArrayParser *parse, const uint8_t *data, size_t size) {
    g_autoptr(GBytes) content = g_bytes_new(data, size);
    g_auto(Array) array = {0};
    Error error = {0};
    if (!parse(content, "input", &array, &error)) {
        check_refusal(&error);
        return;
    }
    size_t count = 1;
    for (int axis = 0; axis < array.rank; axis++) count *= array.shape[axis];
    g_assert(count > 0 && count == array.count &&
             g_bytes_get_size(array.data) == count * scalars[array.type].bytes);
    g_bytes_hash(array.data);
}
