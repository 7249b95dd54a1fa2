#include "engine/texture_stand_in.h"

#include "codec/analyser.h"
#include "codec/site_media.h"
#include "engine/texture_build.h"
#include "plan/texture_input.h"

#include <string.h>

#define MAX_VOLUME_SIDE 32

// Not of the folder, so that every machine makes the same.
static Hash hash_of_name(const Resource *resource) {
    g_autofree char *name = g_path_get_basename(resource->path);
    g_autofree char *text = g_strconcat("stand-in for ", name, NULL);
    return hash_bytes(text, strlen(text));
}

char *texture_stand_in_for(const Resource *resource) {
    const Setting *setting = resource->setting;
    if (!setting->texture.allows_stand_in || g_str_equal(resource->path, "-")) return NULL;
    // A picture that was made from the real file cannot be replayed without it.
    if (setting->expected_hash && !g_str_equal(setting->expected_hash, hash_of_name(resource).text))
        return NULL;
    for (int face = 0; face < (resource_texture_shape(resource) == SHAPE_CUBE ? CUBE_FACES : 1); face++) {
        g_autofree char *path = cube_face_path(resource->path, face);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&path);
    }
    return NULL;
}

static MadeOf made_of(const Resource *resource) {
    if (resource_texture_shape(resource) != SHAPE_FLAT) return MADE_OF_STILLS;
    // Shadertoy's names for the microphone and the camera.
    g_autofree char *name = g_path_get_basename(resource->path);
    if (sound_can_read(name) || g_str_equal(name, "mic.png")) return MADE_OF_SOUND;
    return video_can_read(name) || g_str_equal(name, "webcam.png") ? MADE_OF_VIDEO : MADE_OF_STILLS;
}

static bool look_fits(const StandIn *look, int shape) {
    if (shape == SHAPE_FLAT) return true;
    return look->width == look->height && (shape == SHAPE_CUBE || look->width <= MAX_VOLUME_SIDE);
}

static StandIn look_of(const Resource *resource) {
    const int shape = resource_texture_shape(resource);
    const StandIn *known = site_media_look(resource->path);
    if (known && look_fits(known, shape)) return *known;
    if (shape == SHAPE_CUBE) return (StandIn){PATTERN_SURROUNDINGS, 256, 256, 0x201c18, 0x908070};
    if (shape == SHAPE_VOLUME) return (StandIn){PATTERN_NOISE, MAX_VOLUME_SIDE, MAX_VOLUME_SIDE, 0, 0};
    if (made_of(resource) == MADE_OF_VIDEO) return (StandIn){PATTERN_STREET, 640, 360, 0x503028, 0xd0b8a0};
    return (StandIn){PATTERN_MOTTLED, 512, 512, 0x302820, 0xc8b8a0};
}

static bool make_silence(const Resource *resource, Input *input, Error *error) {
    uint8_t rows[2 * ANALYSER_WIDTH] = {0};
    memset(rows + ANALYSER_WIDTH, 128, ANALYSER_WIDTH);
    return texture_build_sound(resource, rows, input, error);
}

static bool make_pictures(const Resource *resource, Input *input, Error *error) {
    const StandIn look = look_of(resource);
    const int shape = resource_texture_shape(resource);
    g_auto(TextureBuild) build = {resource, made_of(resource),
                                  .depth = shape == SHAPE_VOLUME ? look.width : 0};
    for (int layer = 0; layer < (shape == SHAPE_CUBE ? CUBE_FACES : MAX(build.depth, 1)); layer++) {
        g_auto(Image) picture = {0};
        if (!stand_in_draw(&look, g_str_hash(input->hash.text), layer, &picture, error) ||
            !texture_build_add(&build, layer, &picture, error))
            return false;
    }
    texture_build_finish(&build, input);
    return true;
}

bool texture_stand_in_load(const Resource *resource, const char *missing, Input *input, Error *error) {
    const bool is_sound = made_of(resource) == MADE_OF_SOUND;
    input->hash = hash_of_name(resource);
    input->warning = g_strdup_printf(
        "%s is missing, so '%s' gets %s; put the file there%s", missing, resource->name,
        is_sound ? "silence" : "a made-up stand-in",
        resource_texture_shape(resource) == SHAPE_CUBE ? ", with the cube map's other five faces" : "");
    return is_sound ? make_silence(resource, input, error) : make_pictures(resource, input, error);
}
