// Still pictures: the table of formats, and encoding and decoding through it. Safe on any thread.
#pragma once

#include "image/image.h"

#include <stdio.h>

typedef struct EncoderMethods EncoderMethods;

typedef struct {
    const char *name; // also its usual extension
    const char *alias;
    bool keeps_floats;
    bool has_depth_16; // --depth 16 applies; to floats it gives halves, which the encoder makes
    bool has_alpha;
    bool bottom_first; // encoder_write() takes the strips from the bottom of the picture up
    int max_side;
    const EncoderMethods *encoder;
} Format;

// The formats that can be written. Ends with an entry whose name is NULL.
extern const Format formats[];

// By name or alias, in any case; NULL if unknown.
const Format *format_find(const char *name);

// The type of a component in the file. A device may convert pixels to it before the encoder sees them.
Scalar format_component_type(const Format *format, bool wants_depth_16);

// Zero is 8 bits, fast, untouched values, on all cores.
typedef struct {
    bool depth_16;
    bool small;  // spend time on a smaller file
    int quality; // of a JPEG, from 1 to 100; 0 for the default
    Tone tone;   // for integer formats; a PNG with a curve is tagged sRGB
    bool toned;  // the rows went through the tone curve already
    int threads;
    const char *recipe; // UTF-8 text to store in a PNG, or NULL
} EncodeOptions;

typedef struct Encoder Encoder;

// Streams a picture of 1, 3 or 4 channels into `stream`, which may be a pipe and stays the caller's. Memory
// follows the strip, not the picture. The bytes depend on neither the threads nor how the rows were divided.
// Failures are STATUS_OUTPUT and call the file `name`. The options and the name outlive the encoder.
Encoder *encoder_open(const Format *format, FILE *stream, const char *name, int width, int height,
                      int channels, const EncodeOptions *options, Error *error);

// Takes the next rows, in any type and layout.
bool encoder_write(Encoder *encoder, const Image *rows, Error *error);

// OpenEXR's ZIP compresses this many rows at a time.
#define EXR_STRIP_ROWS 16

// Rows that a device has compressed: whole IDAT chunks of a PNG, or a ZIP block of an EXR that lacks only its
// checksum.
typedef struct {
    int row_count;
    size_t size;
    uint32_t checksum; // the Adler-32 of what was deflated
} CodedStrip;

// In place of encoder_write(), for all rows of a PNG or an EXR. The strips lie one after another in `bytes`,
// which may be changed.
bool encoder_write_coded(Encoder *encoder, uint8_t *bytes, const CodedStrip *strips, size_t count,
                         Error *error);

// After the last row. Adds the NaNs that it met to *nans, which may be NULL.
bool encoder_finish(Encoder *encoder, Faults *nans, Error *error);

// Accepts NULL.
void encoder_free(Encoder *encoder);

// Whether the extension is that of a picture that decode_image() reads, .npy aside.
bool decode_knows_extension(const char *path);

// Whether the file starts as a picture does that decode_image() reads.
bool decode_knows_content(GBytes *content);

// Whether the file is a picture even with size= or type=. Those have always given a TIFF's, WebP's or BMP's
// bytes.
bool decode_is_never_raw(const char *path);

// PNG, JPEG, TIFF, WebP, BMP, PPM, PGM, PFM, HDR, EXR or .npy, told by content. Components keep their stored
// depth, with no gamma or profile applied; a picture is turned as its EXIF says. The image may be a view that
// holds a reference to `content`. The caller tells the user of image->first_of. Failures are STATUS_USAGE and
// call the file `name`.
bool decode_image(GBytes *content, const char *name, Image *image, Error *error);

// The text that EncodeOptions.recipe stored, for g_free(). Fails if `content` is no PNG or has none.
char *decode_recipe(GBytes *content, const char *name, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Encoder, encoder_free)
