// Puts pictures together into a texture input, as its words say.
#pragma once

#include "engine/input_data.h"
#include "image/texture.h"
#include "plan/plan.h"

// What a texture is made from decides the words that were not given.
typedef enum { MADE_OF_STILLS, MADE_OF_VIDEO, MADE_OF_SOUND } MadeOf;

typedef struct {
    const Resource *resource;
    MadeOf made_of;
    int depth; // of a volume
    Texture texture;
} TextureBuild;

// Takes a face, a slice or the one picture. Layer 0 comes first, and settles the size and the type.
bool texture_build_add(TextureBuild *build, int layer, const Image *picture, Error *error);

// After the last layer. It replaces the input's data.
void texture_build_finish(TextureBuild *build, Input *input);

// The same for one picture.
bool texture_build_flat(const Resource *resource, MadeOf made_of, const Image *picture, Input *input,
                        Error *error);

// From a row of the spectrum and a row of the wave, each of ANALYSER_WIDTH bytes.
bool texture_build_sound(const Resource *resource, uint8_t *rows, Input *input, Error *error);

static inline void texture_build_clear(TextureBuild *build) {
    texture_clear(&build->texture);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextureBuild, texture_build_clear)
