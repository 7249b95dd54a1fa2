// All of a scene's textures in one block of memory, as <runcl/scene.h> reads them.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef enum { EDGE_REPEAT, EDGE_CLAMP, EDGE_MIRROR } TextureEdge;

// How a material reads a picture.
typedef struct {
    int32_t edges[2]; // each a TextureEdge
    int32_t is_nearest;
    float transform[6]; // two rows, from u, v and 1 to a place measured from the picture's top left
} TextureUse;

typedef struct TextureSet TextureSet;

TextureSet *texture_set_new(void);
void texture_set_free(TextureSet *set);

// Returns the texture's number. Uses of one name share their picture. `content` is its file, which may be
// NULL if the set is never packed.
int texture_set_add(TextureSet *set, const char *name, GBytes *content, TextureUse use);

// Decodes the pictures, on all cores.
GBytes *texture_set_pack(TextureSet *set, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextureSet, texture_set_free)
