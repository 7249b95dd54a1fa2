#include "plan/pixel_layout.h"

bool pixel_layout_of(const Type *element, int layout, bool alpha, PixelLayout *pixels, Error *error) {
    Type number;
    if (!type_as_number(element, &number) || number.lanes > 4)
        return fail(error, STATUS_USAGE,
                    "this type cannot hold a picture; use float, float3, float4, uchar, uchar4 or uint");
    if (number.scalar == SCALAR_I8) number.scalar = SCALAR_U8;
    if (number.scalar == SCALAR_I16) number.scalar = SCALAR_U16;
    bool is_word = number.lanes == 1 && (number.scalar == SCALAR_U32 || number.scalar == SCALAR_I32);
    if (is_word && layout != LAYOUT_GRAY) number = type_number(SCALAR_U8, 4);

    int held = layout == LAYOUT_RGBA || layout == LAYOUT_BGRA ? 4 : 3;
    if (layout == LAYOUT_GRAY || number.lanes == 2) held = 1;
    *pixels = (PixelLayout){number.scalar, MIN(held, 3), held, .bgr = layout >= LAYOUT_BGRA};
    if (number.lanes > 1) pixels->pixel_components = (int)(number.bytes / scalars[number.scalar].bytes);
    if (!alpha) return true;
    if (held == 1 || (number.lanes != 4 && (number.lanes > 1 || held < 4)))
        return fail(error, STATUS_USAGE,
                    "--alpha finds no fourth channel; use float4 or uchar4, or add --layout rgba");
    pixels->channels = 4;
    return true;
}

// Without --layout, an element that has room for 3 or 4 such numbers stays one pixel.
static Type retyped(const Type *element, const PictureOptions *options) {
    size_t lanes = element->bytes / scalars[options->out_type].bytes;
    bool is_pixel = !options->layout && (lanes == 3 || lanes == 4);
    Type number = type_number(options->out_type, is_pixel ? (int)lanes : 1);
    if (is_pixel) number.bytes = element->bytes;
    return number;
}

bool pixel_layout_of_output(const Type *element, const PictureOptions *options, PixelLayout *pixels,
                            Error *error) {
    Type number = options->has_out_type ? retyped(element, options) : (Type){0};
    if (!pixel_layout_of(options->has_out_type ? &number : element, options->layout, options->alpha, pixels,
                         error))
        return false;

    Scalar type = options->out_type;
    if (options->has_out_type && (type == SCALAR_I8 || type == SCALAR_I16)) {
        pixels->type = type;
        pixels->white = (double)scalars[type].highest;
    }
    if (options->out_white == 0 || options->out_white == pixel_white(*pixels)) return true;
    pixels->white = options->out_white;
    return pixels->white <= scalars[pixels->type].highest ||
           fail(error, STATUS_USAGE,
                "white=%g is more than its %s channels can hold; if each element is one grey value, add "
                "--layout gray",
                pixels->white, scalars[pixels->type].name);
}

double pixel_white(PixelLayout pixels) {
    if (pixels.white > 0) return pixels.white;
    if (scalars[pixels.type].is_real) return 1;
    return pixels.type == SCALAR_U16 ? UINT16_MAX : UINT8_MAX;
}
