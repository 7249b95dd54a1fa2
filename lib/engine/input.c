#include "engine/input.h"

#include "base/file.h"
#include "base/pages.h"
#include "codec/codec.h"
#include "engine/input_scene.h"
#include "engine/input_shape.h"
#include "engine/input_texture.h"
#include "plan/scene_input.h"
#include "plan/texture_input.h"
#include "plan/value.h"

#include <string.h>

static bool has_extension(const char *path, const char *extension) {
    return g_ascii_strcasecmp(file_extension(path), extension) == 0;
}

static bool load_json(const Resource *resource, Input *input, Error *error) {
    if (resource->setting->linear)
        return fail(error, STATUS_USAGE,
                    "'linear' decodes a picture's file, not a list; write the values as linear light, and "
                    "add linear=no");
    if (!resource->pointer)
        return fail(error, STATUS_USAGE, "an image comes from a file; name a picture or a .npy file");
    g_autoptr(json_t) json = setting_json(resource->setting, resource->path, error);
    if (!json) return false;
    input->data = value_list(resource->setting, json, resource->element, &input->extent, error);
    if (!input->data) return resource->path && fail_in(error, "%s", resource->path);
    input->count = extent_count(input->extent);
    if (!input->is_hashed) return true;
    input->hash =
        hash_spans((Span[]){span_of(input->data), {input->extent.axes, sizeof input->extent.axes[0]}}, 2);
    input->json = g_steal_pointer(&json);
    return true;
}

static bool raw_array(const Resource *resource, GBytes *content, Array *array, Error *error) {
    const Setting *setting = resource->setting;
    size_t bytes = g_bytes_get_size(content);
    size_t cells = extent_count(setting->raw_size);
    bool is_3d = resource->image && resource->image->kind == ARGUMENT_IMAGE_3D;
    if (!setting->has_raw_type || (!cells && !resource->pointer))
        return fail(error, STATUS_USAGE,
                    "a raw file does not tell its shape; add it, as in --input '%s=%s size=64x64%s type=u8'",
                    resource->name, setting->text, is_3d ? "x64" : "");
    size_t cell_bytes = scalars[setting->raw_type].bytes * MAX(cells, 1);
    if (bytes == 0 || bytes % cell_bytes != 0 || (!resource->pointer && bytes / cell_bytes > 4))
        return fail(
            error, STATUS_USAGE,
            "it has %zu bytes, where size= and type= call for %zu; correct them, or get the whole file",
            bytes, cell_bytes);
    *array = (Array){.type = setting->raw_type,
                     .count = bytes / scalars[setting->raw_type].bytes,
                     .data = g_bytes_ref(content)};
    bool is_volume = is_3d || setting->raw_size.axes[2] > 1;
    for (int axis = is_volume ? 2 : 1; cells && axis >= 0; axis--)
        array->shape[array->rank++] = MAX(setting->raw_size.axes[axis], 1);
    if (!cells || bytes > cell_bytes) array->shape[array->rank++] = bytes / cell_bytes;
    return true;
}

// The bytes are the elements, laid out as on the device.
static bool load_bytes(const Resource *resource, GBytes *content, Input *input, Error *error) {
    size_t bytes = g_bytes_get_size(content);
    size_t element_bytes = resource->element->bytes;
    if (resource->setting->linear)
        return fail(
            error, STATUS_USAGE,
            "'linear' needs to know the numbers of a raw file; add type=u8 or type=u16, or linear=no");
    Extent size = resource->setting->raw_size;
    size_t unit_bytes = element_bytes * MAX(extent_count(size), 1);
    if (bytes == 0 && !size.axes[0] && !resource->image) {
        input->warning =
            g_strdup_printf("%s is empty, so '%s' has no elements", resource->path, resource->name);
        input->data = pages_new(0, error);
        return input->data != NULL;
    }
    if (bytes == 0 || bytes % unit_bytes != 0)
        return fail(error, STATUS_USAGE,
                    "its %zu bytes are no whole number of %zu; check that it is whole and made for %s", bytes,
                    unit_bytes, resource->pointer->type_name);
    input->data = g_bytes_ref(content);
    input->count = bytes / element_bytes;
    input->extent = size.axes[0] ? size : (Extent){{input->count}};
    return true;
}

// Such as runcl's own .npy output. Narrower arrays are lists of triangles or of matrices.
static bool holds_picture(const Resource *resource, const Array *array) {
    const Type *element = resource->element;
    bool takes_colours = resource->pointer && element->kind == TYPE_NUMBER && element->scalar == SCALAR_F32 &&
                         (element->lanes == 3 || element->lanes == 4);
    bool has_colours = scalars[array->type].is_real || resource->setting->linear;
    return takes_colours && has_colours && !array->record && array->rank == 3 && array->shape[1] > 4 &&
           (array->shape[2] == 3 || array->shape[2] == 4);
}

static bool load_picture(const Plan *plan, const Resource *resource, GBytes *content, Input *input,
                         Error *error) {
    const char *path = resource->path;
    g_auto(Image) picture = {0};
    if (!decode_image(content, path, &picture, error)) {
        if (resource->pointer && !decode_knows_extension(path))
            error_append(error, "; a pointer also takes .npy, .json and raw .bin files, and meshes in .obj, "
                                ".gltf, .glb, .ply or .stl");
        return false;
    }
    if (picture.first_of)
        input->warning = g_strdup_printf(
            "%s has several %s, and only the first is read; save the one that you want as a file of its own",
            path, picture.first_of);
    return input_from_picture(plan, resource, &picture, input, error) || fail_in(error, "%s", path);
}

static bool load_content(const Plan *plan, const Resource *resource, GBytes *content, Input *input,
                         Error *error) {
    const char *path = resource->path;
    bool is_volume = resource->image && resource->image->kind == ARGUMENT_IMAGE_3D;
    bool is_npy =
        g_bytes_get_size(content) >= 6 && memcmp(g_bytes_get_data(content, NULL), "\x93NUMPY", 6) == 0;
    bool has_shape = resource->setting->has_raw_type || resource->setting->raw_size.axes[0];
    bool is_raw = !is_npy && (has_extension(path, "bin") || has_extension(path, "raw") ||
                              (has_shape && !decode_is_never_raw(path)));
    g_auto(Array) array = {0};
    if (is_raw && resource->pointer && !resource->setting->has_raw_type)
        return load_bytes(resource, content, input, error) || fail_in(error, "%s", path);
    if (is_raw) {
        if (!raw_array(resource, content, &array, error)) return fail_in(error, "%s", path);
    } else if ((is_npy || has_extension(path, "npy")) &&
               (resource->pointer || is_volume || resource->texels != TEXELS_FLOAT)) {
        if (!array_from_npy(content, path, &array, error)) return false;
        if (holds_picture(resource, &array)) return load_picture(plan, resource, content, input, error);
    } else if (is_volume) {
        return fail(error, STATUS_USAGE,
                    "%s: an image3d_t takes a .npy file, or a raw one with size= and type=", path);
    } else {
        return load_picture(plan, resource, content, input, error);
    }
    return input_from_array(resource, &array, input, error) || fail_in(error, "%s", path);
}

static bool check_hash(const Resource *resource, const Input *input, Error *error) {
    const char *expected = resource->setting->expected_hash;
    const char *others = resource_is_scene(resource) ? " or a file that it names" : "";
    if (resource_texture_shape(resource) == SHAPE_CUBE) others = " or another face";
    return !expected || g_str_equal(expected, input->hash.text) ||
           fail(error, STATUS_USAGE,
                "%s%s has changed since the picture was made; restore it, or use it anyway with --set %s=%s",
                resource->path, others, resource->setting->name, resource->path);
}

static bool load(const Plan *plan, const Resource *resource, InputReading *reading, Input *input,
                 Error *error) {
    const char *path = resource->path;
    if (resource_texture_shape(resource))
        return input_texture_load(plan, resource, input, error) && check_hash(resource, input, error);
    if (resource_is_scene(resource))
        return input_scene_load(plan, resource, reading, input, error) && check_hash(resource, input, error);
    if (!path || has_extension(path, "json")) return load_json(resource, input, error);
    g_autoptr(GBytes) content = file_map(path, error);
    if (!content) return false;
    if (input->is_hashed) input->hash = hash_spans((Span[]){span_of(content)}, 1);
    if (!check_hash(resource, input, error)) return false;
    if (!video_can_read(path)) return load_content(plan, resource, content, input, error);
    input->video = video_reader_open(path, error);
    return input->video && input_seek(plan, resource, 0, input, error);
}

bool input_load(const Plan *plan, const Resource *resource, InputReading *reading, Input *input,
                Error *error) {
    input->is_hashed = reading->wants_hash || resource->setting->expected_hash;
    bool ok = load(plan, resource, reading, input, error);
    if (ok) input->data_bytes = g_bytes_get_size(input->data);
    if (!input->is_texture) input->file_extent = input->extent;
    if (ok && input->count > JOB_MAX_COUNT)
        ok = fail(error, STATUS_USAGE, "it has %zu elements, and the limit is %d; use a smaller file",
                  input->count, JOB_MAX_COUNT);
    return ok || fail_in(error, "%s: %s", resource->setting->origin, resource->name);
}

bool input_seek(const Plan *plan, const Resource *resource, int frame, Input *input, Error *error) {
    if (resource_texture_shape(resource)) return input_texture_seek(plan, resource, frame, input, error);
    Image picture;
    Extent wanted = input->extent; // zero for the first frame
    g_clear_pointer(&input->data, g_bytes_unref);
    return video_reader_frame(input->video, frame, &picture, error) &&
           input_from_picture(plan, resource, &picture, input, error) &&
           (wanted.axes[0] == 0 || input_shrink(input, wanted, error));
}

bool input_shrink(Input *input, Extent extent, Error *error) {
    if (extent_equal(input->extent, extent)) return true;
    size_t places = extent_count(input->extent);
    size_t place_bytes = g_bytes_get_size(input->data) / places;
    GBytes *small = pages_new(extent_count(extent) * place_bytes, error);
    if (!small) return false;
    const uint8_t *from = pages_data(input->data);
    uint8_t *to = pages_data(small);
    size_t width = input->extent.axes[0];
    for (size_t y = 0; y < extent.axes[1]; y++) {
        size_t row = (2 * y + 1) * (places / width) / (2 * extent.axes[1]);
        for (size_t x = 0; x < extent.axes[0]; x++, to += place_bytes) {
            size_t column = (2 * x + 1) * width / (2 * extent.axes[0]);
            memcpy(to, from + (row * width + column) * place_bytes, place_bytes);
        }
    }
    g_bytes_unref(input->data);
    input->data = small;
    input->data_bytes = g_bytes_get_size(small);
    input->count = input->count / places * extent_count(extent);
    input->extent = extent;
    return true;
}

void input_clear(Input *input) {
    g_bytes_unref(input->data);
    json_decref(input->json);
    g_free(input->warning);
    video_reader_free(input->video);
    analyser_free(input->sound);
    *input = (Input){0};
}
