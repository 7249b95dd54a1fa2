#include "engine/input_texture.h"

#include "base/file.h"
#include "codec/codec.h"
#include "codec/volume.h"
#include "engine/texture_build.h"
#include "engine/texture_stand_in.h"
#include "plan/texture_input.h"

static bool add_picture(TextureBuild *build, int layer, GBytes *content, const char *path, Input *input,
                        Error *error) {
    g_auto(Image) picture = {0};
    if (!decode_image(content, path, &picture, error)) return false;
    if (picture.first_of && !input->warning)
        input->warning = g_strdup_printf(
            "%s has several %s, and only the first is read; save the one that you want as a file of its own",
            path, picture.first_of);
    return texture_build_add(build, layer, &picture, error) || fail_in(error, "%s", path);
}

static bool add_other_faces(TextureBuild *build, Input *input, Error *error) {
    for (int face = 1; face < CUBE_FACES; face++) {
        g_autofree char *path = cube_face_path(build->resource->path, face);
        g_autoptr(GBytes) content = file_map(path, error);
        if (!content) return fail_in(error, "a cube map is six files, NAME and NAME_1 to NAME_5");
        if (input->is_hashed)
            input->hash = hash_spans((Span[]){{input->hash.text, HASH_DIGITS}, span_of(content)}, 2);
        if (!add_picture(build, face, content, path, input, error)) return false;
    }
    return true;
}

static bool is_raw(const Setting *setting) {
    return setting->has_raw_type || setting->raw_size.axes[0];
}

// A raw picture is a volume of one slice.
static bool read_volume(const Resource *resource, GBytes *content, Volume *volume, Error *error) {
    const Setting *setting = resource->setting;
    const int shape = resource_texture_shape(resource);
    if (!is_raw(setting)) return volume_decode(content, resource->path, volume, error);
    if (shape == SHAPE_CUBE)
        return fail(error, STATUS_USAGE, "a cube map's faces are pictures; leave out size= and type=");
    if (!setting->has_raw_type || !setting->raw_size.axes[0])
        return fail(error, STATUS_USAGE, "%s: a raw file needs both size= and type=; add the other",
                    resource->path);
    if (shape == SHAPE_FLAT && setting->raw_size.axes[2] > 1)
        return fail(error, STATUS_USAGE, "%s: size= has three sides; give two, or declare an rc_volume",
                    resource->path);
    return volume_from_raw(content, resource->path, setting->raw_size, setting->raw_type, volume, error);
}

static bool add_slices(TextureBuild *build, GBytes *content, Error *error) {
    g_auto(Volume) volume = {0};
    if (!read_volume(build->resource, content, &volume, error)) return false;
    if (resource_texture_shape(build->resource) == SHAPE_VOLUME) build->depth = volume.depth;
    for (int z = 0; z < volume.depth; z++) {
        const Image slice = volume_slice(&volume, z);
        if (!texture_build_add(build, z, &slice, error)) return fail_in(error, "%s", build->resource->path);
    }
    return true;
}

static bool load_stills(const Resource *resource, GBytes *content, Input *input, Error *error) {
    const int shape = resource_texture_shape(resource);
    g_auto(TextureBuild) build = {resource, .made_of = MADE_OF_STILLS};
    const bool ok = shape == SHAPE_VOLUME || is_raw(resource->setting)
                        ? add_slices(&build, content, error)
                        : add_picture(&build, 0, content, resource->path, input, error);
    if (!ok || (shape == SHAPE_CUBE && !add_other_faces(&build, input, error))) return false;
    texture_build_finish(&build, input);
    return true;
}

bool input_texture_load(const Plan *plan, const Resource *resource, Input *input, Error *error) {
    const char *path = resource->path;
    g_autofree char *missing = texture_stand_in_for(resource);
    if (missing) return texture_stand_in_load(resource, missing, input, error);
    g_autoptr(GBytes) content = file_map(path, error);
    if (!content) return false;
    if (input->is_hashed) input->hash = hash_spans((Span[]){span_of(content)}, 1);
    const bool plays = resource_texture_shape(resource) == SHAPE_FLAT && !is_raw(resource->setting) &&
                       (video_can_read(path) || sound_can_read(path)) && !decode_knows_content(content);
    if (!plays) return load_stills(resource, content, input, error);
    if (video_can_read(path))
        input->video = video_reader_open(path, error);
    else
        input->sound = analyser_open(path, error);
    return input_changes(input) && input_texture_seek(plan, resource, 0, input, error);
}

// A video's length is known only once a frame past its end has been asked for.
static bool looped_frame(Input *input, int frame, Image *picture, Error *error) {
    if (!input->loop_length) {
        if (!video_reader_frame(input->video, frame, picture, error)) return false;
        input->loop_length = video_reader_length_if_passed(input->video);
    }
    return !input->loop_length ||
           video_reader_frame(input->video, frame % input->loop_length, picture, error);
}

bool input_texture_seek(const Plan *plan, const Resource *resource, int frame, Input *input, Error *error) {
    if (input->video) {
        Image picture;
        return looped_frame(input, frame, &picture, error) &&
               texture_build_flat(resource, MADE_OF_VIDEO, &picture, input, error);
    }
    uint8_t rows[2 * ANALYSER_WIDTH];
    const double seconds = plan->options->start_time + frame / plan->options->fps;
    analyser_read(input->sound, seconds, rows, rows + ANALYSER_WIDTH);
    return texture_build_sound(resource, rows, input, error);
}
