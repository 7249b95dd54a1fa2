// A PNG of the picture in a memory file, which the device compresses for the live page.
#pragma once

#include "sink/sink.h"

typedef struct MemoryPng MemoryPng;

// NULL if the host must compress the picture.
MemoryPng *memory_png_new(const SinkContext *context);

// Accepts NULL.
void memory_png_free(MemoryPng *png);

bool memory_png_take(MemoryPng *png, const Band *band, const Canvas *canvas, Error *error);

// After the last band. The file lasts until the next frame's first.
int memory_png_file(const MemoryPng *png, size_t *bytes);
