#include "engine/texture_build.h"

#include "codec/analyser.h"
#include "codec/site_media.h"
#include "image/convert.h"
#include "plan/texture_input.h"

#include <string.h>

enum { FACE_UP = 2, FACE_DOWN };

// Floats hold linear light already.
static bool decodes(const TextureBuild *build, const Image *picture) {
    return build->resource->setting->linear && build->made_of != MADE_OF_SOUND && image_stored_white(picture);
}

static bool flips(const TextureBuild *build) {
    const int word = build->resource->setting->texture.vflip;
    if (build->made_of == MADE_OF_SOUND) return false;
    return word ? word == VFLIP_YES : resource_texture_shape(build->resource) == SHAPE_FLAT;
}

static bool begin(TextureBuild *build, const Image *first, Error *error) {
    TextureWords words = build->resource->setting->texture;
    const int shape = resource_texture_shape(build->resource);
    const bool is_still = build->made_of == MADE_OF_STILLS;
    if (shape == SHAPE_CUBE && first->width != first->height)
        return fail(error, STATUS_USAGE, "it is %dx%d, and a cube map's faces are square; crop or scale it",
                    first->width, first->height);
    if (!words.filter) words.filter = is_still ? FILTER_MIPMAP : FILTER_LINEAR;
    if (!words.wrap) words.wrap = is_still && shape != SHAPE_CUBE ? WRAP_REPEAT : WRAP_CLAMP;
    build->texture = (Texture){.width = first->width,
                               .height = first->height,
                               .depth = MAX(build->depth, 1),
                               .faces = shape == SHAPE_CUBE ? CUBE_FACES : 1,
                               .filter = words.filter,
                               .wrap = words.wrap,
                               .has_levels = words.filter == FILTER_MIPMAP,
                               .has_floats = first->type != SCALAR_U8 || decodes(build, first)};
    return texture_allocate(&build->texture, error);
}

// Turns grey, or grey and alpha, into red, or red and green, as OpenGL gives one or two channels.
static void keep_channels(const Image *layer, int channels) {
    const size_t count = (size_t)layer->width * (size_t)layer->height;
    if (layer->type == SCALAR_U8) {
        for (uint8_t *at = layer->top_row; at < layer->top_row + 4 * count; at += 4)
            memcpy(at + 1, (uint8_t[]){channels == 2 ? at[3] : 0, 0, UINT8_MAX}, 3);
        return;
    }
    float *floats = (float *)layer->top_row;
    for (float *at = floats; at < floats + 4 * count; at += 4)
        memcpy(at + 1, (float[]){channels == 2 ? at[3] : 0, 0, 1}, 3 * sizeof *at);
}

static bool check_layer(const TextureBuild *build, const Image *picture, Error *error) {
    const Texture *texture = &build->texture;
    if (build->resource->setting->linear && picture->has_raw_integers)
        return fail(error, STATUS_USAGE,
                    "'linear' needs to know which integer is white, and this file does not say; store 8-bit "
                    "or 16-bit unsigned integers, or add linear=no");
    if (picture->width != texture->width || picture->height != texture->height)
        return fail(error, STATUS_USAGE, "it is %dx%d, and the first face is %dx%d; give all six one size",
                    picture->width, picture->height, texture->width, texture->height);
    return texture->has_floats || picture->type == SCALAR_U8 ||
           fail(error, STATUS_USAGE, "it has more than the first face's 8 bits; save all six in one format");
}

bool texture_build_add(TextureBuild *build, int layer, const Image *picture, Error *error) {
    if ((layer == 0 && !begin(build, picture, error)) || !check_layer(build, picture, error)) return false;
    const int shape = resource_texture_shape(build->resource);
    // A cube map is mirrored as a whole, or its faces would no longer meet.
    if (shape == SHAPE_CUBE && flips(build) && (layer == FACE_UP || layer == FACE_DOWN))
        layer = FACE_UP + FACE_DOWN - layer;
    const Image target = texture_layer(&build->texture, layer);
    const Image source = flips(build) ? image_flipped(picture) : *picture;
    image_convert(&source, &target, NULL, 0, NULL);
    if (build->made_of == MADE_OF_SOUND || site_media_is_red(build->resource->path))
        keep_channels(&target, 1);
    else if (shape == SHAPE_VOLUME && picture->channels <= 2)
        keep_channels(&target, picture->channels);
    if (decodes(build, picture)) image_linearize(&target);
    return true;
}

void texture_build_finish(TextureBuild *build, Input *input) {
    Texture *texture = &build->texture;
    texture_make_levels(texture);
    g_bytes_unref(input->data);
    input->data = g_steal_pointer(&texture->data);
    input->extent = (Extent){{(size_t)texture->width, (size_t)texture->height, (size_t)build->depth}};
    input->count = extent_count(input->extent);
    input->is_texture = true;
}

bool texture_build_flat(const Resource *resource, MadeOf made_of, const Image *picture, Input *input,
                        Error *error) {
    g_auto(TextureBuild) build = {resource, .made_of = made_of};
    if (!texture_build_add(&build, 0, picture, error)) return fail_in(error, "%s", resource->path);
    texture_build_finish(&build, input);
    return true;
}

bool texture_build_sound(const Resource *resource, uint8_t *rows, Input *input, Error *error) {
    const Image picture = image_view(rows, ANALYSER_WIDTH, 2, SCALAR_U8, 1);
    return texture_build_flat(resource, MADE_OF_SOUND, &picture, input, error);
}
