// What a format's encoder is made of. The picture is cut into strips of a fixed height; strips are packed on
// all cores and emitted in order as they complete.
#pragma once

#include "codec/codec.h"
#include "image/convert.h"

typedef struct {
    int first_row, row_count; // rows are numbered in the file's order
    uint8_t *bytes;           // has room for Encoder.packed_bytes
    size_t size;
    uint32_t checksum; // for the format's own use
    Faults nans;
} Strip;

// Only `pack` is required.
struct EncoderMethods {
    // Writes the header. May change the fields of Encoder that say so.
    bool (*begin)(Encoder *encoder, Error *error);
    // On many threads at once. `scratch` is the thread's own, and aligned for any type.
    void (*pack)(const Encoder *encoder, Strip *strip, void *scratch);
    // One at a time, in order, on any thread. By default the strip's bytes go to the stream.
    bool (*emit)(Encoder *encoder, const Strip *strip, Error *error);
    // For encoder_write_coded(). The strips start at Encoder.rows_taken.
    bool (*emit_coded)(Encoder *encoder, uint8_t *bytes, const CodedStrip *strips, size_t count,
                       Error *error);
    bool (*end)(Encoder *encoder, Error *error);
    // Frees Encoder.state if it is set.
    void (*free_state)(void *state);
};

struct Encoder {
    const Format *format;
    const EncodeOptions *options;
    const char *name;
    FILE *stream;

    // For begin() to change.
    Image stored; // the size and layout of the file's rows, without pixels; its type must stay
    bool big_endian;
    int strip_rows;
    size_t packed_bytes, scratch_bytes;
    void *state;

    // The rest belongs to encoder.c.
    int threads;
    uint8_t *memory; // each thread's scratch, then the ring of strips' bytes, then `held`
    uint8_t *held;   // the row above the first unfinished strip, and what there is of that strip
    int rows_emitted, rows_taken;
    Image arriving; // the rows from rows_taken on
    Converter converter;
    Faults nans;
    int write_errno;
};

extern const EncoderMethods png_encoder, jpeg_encoder, ppm_encoder, pfm_encoder, exr_encoder, npy_encoder,
    raw_encoder;

// Row y as the file stores it: in `buffer`, or wherever it already is. y is in the strip or just above it.
const uint8_t *encoder_row(const Encoder *encoder, Strip *strip, int y, uint8_t *buffer);

// A `pack` that leaves the rows as they are.
void encoder_pack_rows(const Encoder *encoder, Strip *strip, void *scratch);

// A failure is remembered, and reported when the method returns.
void encoder_put(Encoder *encoder, const void *bytes, size_t size);

// Fails with "cannot write NAME: CAUSE; ...".
bool encoder_fail(const Encoder *encoder, const char *cause, Error *error);
