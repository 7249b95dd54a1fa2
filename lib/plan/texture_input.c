#include "plan/texture_input.h"

#include "base/file.h"
#include "plan/scene_input.h"

#include <string.h>

static const char *const type_names[] = {
    [SHAPE_FLAT] = "rc_texture", [SHAPE_CUBE] = "rc_cube", [SHAPE_VOLUME] = "rc_volume"};

// The first field tells the library's types, under any typedef, from a user's own of the same name.
static int shape_of(const Type *type) {
    const char *const fields[] = {
        [SHAPE_FLAT] = "rc__flat", [SHAPE_CUBE] = "rc__cube", [SHAPE_VOLUME] = "rc__volume"};
    if (!type || type->kind != TYPE_STRUCT || type->nodes < 2) return 0;
    for (int shape = SHAPE_FLAT; shape <= SHAPE_VOLUME; shape++)
        if (g_str_equal(type[1].field, fields[shape])) return shape;
    return 0;
}

int resource_texture_shape(const Resource *resource) {
    return resource->pointer ? shape_of(resource->element) : 0;
}

static bool refuse_words(const Binding *binding, Error *error) {
    const Setting *setting = binding->resource->setting;
    if (!setting) return true;
    TextureWords given = setting->texture;
    if (setting_is_scene(setting)) given.allows_stand_in = false; // a mesh takes that word too
    g_auto(GStrv) words = texture_words_as_typed(&given);
    if (!words[0]) return true;
    return fail(error, STATUS_USAGE,
                "%s: '%s' is for a texture, and '%s' is %s; leave it out, or declare the argument as 'global "
                "const rc_texture *', from <runcl/texture.h>",
                setting->origin, words[0], setting->name, binding->argument->type_name);
}

static bool check_words(const Resource *resource, int shape, Error *error) {
    const Setting *setting = resource->setting;
    if (!resource->path)
        return fail(error, STATUS_USAGE, "%s: the texture '%s' comes from a file; name one", setting->origin,
                    resource->name);
    if (setting->layout)
        return fail(error, STATUS_USAGE,
                    "%s: the texture '%s' is always RGBA; leave out layout=", setting->origin,
                    resource->name);
    return !setting->texture.shape || setting->texture.shape == shape ||
           fail(error, STATUS_USAGE, "%s: shape= calls for %s, and '%s' is %s; change one of them",
                setting->origin, type_names[setting->texture.shape], resource->name, type_names[shape]);
}

bool texture_check_binding(const Plan *plan, const Binding *binding, Error *error) {
    const Resource *resource = binding->resource;
    const Argument *argument = binding->argument;
    const char *source = plan->options->source;
    const int shape = argument_is_image(argument) ? 0 : shape_of(binding->type);
    const Argument *earlier = resource->pointer ? resource->pointer : resource->image;
    if (earlier && resource_texture_shape(resource) != shape)
        return fail(error, STATUS_USAGE, "%s: '%s' is %s in one kernel and %s in another; use one type",
                    source, resource->name, earlier->type_name, argument->type_name);
    if (!shape) return refuse_words(binding, error);
    if (argument->writable)
        return fail(error, STATUS_USAGE, "%s: a texture is only read; declare '%s' as 'global const %s *'",
                    source, argument->name, type_names[shape]);
    if (resource->role != ROLE_INPUT)
        return fail(error, STATUS_USAGE,
                    "%s: '%s' is no input, so it cannot be %s; take it as 'global const float4 *', and call "
                    "rc_sampler_of_buffer",
                    source, resource->name, type_names[shape]);
    return check_words(resource, shape, error);
}

char *cube_face_path(const char *first, int face) {
    if (face == 0) return g_strdup(first);
    const char *extension = file_extension(first);
    size_t stem = strlen(first) - strlen(extension) - (*extension ? 1 : 0);
    if (stem >= 2 && strncmp(first + stem - 2, "_0", 2) == 0) stem -= 2;
    return g_strdup_printf("%.*s_%d%s%s", (int)stem, first, face, *extension ? "." : "", extension);
}
