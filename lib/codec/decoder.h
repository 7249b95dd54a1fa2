// The decoders behind decode_image(). Their messages leave out the file's name, and after a failure the
// caller clears the image.
#pragma once

#include "codec/codec.h"
#include "codec/cursor.h"

typedef bool Decoder(GBytes *content, Image *image, Error *error);

Decoder decode_png, decode_jpeg, decode_ppm, decode_pfm, decode_hdr, decode_exr, decode_npy;
Decoder decode_tiff, decode_webp, decode_bmp;

// For `return fail_damaged(error, "PNG", "it ends early")`.
#define fail_damaged(error, kind, cause)                                                                     \
    fail(error, STATUS_USAGE, "damaged %s file (%s); copy or export it again", kind, cause)

#define ENDS_EARLY "it is cut short"
