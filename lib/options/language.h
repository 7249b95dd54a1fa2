// What a source is written in, by its name.
#pragma once

typedef enum { LANGUAGE_OPENCL, LANGUAGE_GLSL, LANGUAGE_EXPORT } Language;

Language language_of(const char *path);
