// A shader becomes an ordinary job in three steps: its files and pragmas are read, its tabs are wired up as
// passes and buffers, and each is translated to an OpenCL kernel. Only the last step needs to know the
// device.
#pragma once

#include "options/job.h"
#include "source/source.h"

#define SHADER_SOUND_BUFFER "sound"
#define SHADER_SOUND_RATE 44100

// Reads the flags' source, which is GLSL or an export, with its other tabs, and applies their pragmas.
bool shader_read(const Job *flags, Job *job, Source *source, Error *error);

// For a recipe's shader: reads the tabs that the command line puts in place of the stored ones.
bool shader_read_given_tabs(const Job *flags, Job *job, Source *source, Error *error);

bool shader_has_tab(const PictureOptions *options, TabKind kind);

// Comes after the command line has been applied, and its frames settled.
bool shader_wire(Job *job, const Source *source, Error *error);

typedef struct {
    bool is_gpu;
    bool has_shuffles; // NVIDIA's
    int lanes;         // or 0
} ShaderTarget;

// Does, while the device opens, what a translation will likely need and the cache cannot spare it.
void shader_prepare(const Job *job, const Source *source);

// Puts the OpenCL C in place of the source's text. What the GLSL compiler said is then in source->log.
bool shader_translate(const Job *job, ShaderTarget target, Source *source, Error *error);
