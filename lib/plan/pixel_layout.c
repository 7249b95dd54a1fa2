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
    *pixels = (PixelLayout){number.scalar, MIN(held, 3), held, layout >= LAYOUT_BGRA};
    if (number.lanes > 1) pixels->pixel_components = (int)(number.bytes / scalars[number.scalar].bytes);
    if (!alpha) return true;
    if (held == 1 || (number.lanes != 4 && (number.lanes > 1 || held < 4)))
        return fail(error, STATUS_USAGE,
                    "--alpha finds no fourth channel; use float4 or uchar4, or add --layout rgba");
    pixels->channels = 4;
    return true;
}

double pixel_white(PixelLayout pixels) {
    if (scalars[pixels.type].is_real) return 1;
    return pixels.type == SCALAR_U16 ? UINT16_MAX : UINT8_MAX;
}
