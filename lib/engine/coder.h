// Compresses the rows of a PNG or an EXR on the device, so that only the file's bytes cross the bus.
#pragma once

#include "codec/codec.h"
#include "engine/target.h"
#include "engine/types.h"

typedef struct Coder Coder;

// Whether a picture of this size is compressed on this device. Nothing else decides, so the same picture
// always gives the same bytes.
bool coder_suits(const Device *device, int width, int height);

Coder *coder_new(Device *device, Target target);

// Accepts NULL.
void coder_free(Coder *coder);

// Enqueues the work for the picture's next rows, or the next picture's first. Rows that do not complete a
// strip wait on the device.
bool coder_start(Coder *coder, const Canvas *canvas, RowSpan rows, Error *error);

// These two follow each start, on any thread. The NaNs are numbered within its rows.
bool coder_wait(Coder *coder, Faults *nans, Error *error);
bool coder_write(Coder *coder, Encoder *encoder, Error *error);

// What coder_write() will write, once coder_wait() has returned.
size_t coder_bytes(const Coder *coder);
